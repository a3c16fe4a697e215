#pragma once

#include <filesystem>
#include <string>

#include "http/message.hpp"

namespace berth::sandbox {

/// The built docs site: PREFIX/share/berth/site for PREFIX/bin/berth, or build/site in a checkout.
class Site {
 public:
  /// Throws Error if it is in neither place.
  Site();

  http::Reply reply(const std::string& path) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace berth::sandbox
