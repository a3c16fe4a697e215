#pragma once

#include <filesystem>
#include <string>

#include "http/message.hpp"

namespace berth::sandbox {

/// The folder of the built site: PREFIX/share/berth/site for PREFIX/bin/berth, or build/site in a checkout.
/// Throws Error if neither has `file`.
std::filesystem::path site_folder_with(const std::string& file);

/// The built docs site.
class Site {
 public:
  Site() : folder_(site_folder_with("index.html")) {}

  http::Reply reply(const std::string& path) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace berth::sandbox
