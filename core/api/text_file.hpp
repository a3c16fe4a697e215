#pragma once

#include <functional>
#include <string>
#include <vector>

namespace berth {

struct TextFile {
  std::string name;
  std::string text;
};

/// The file at a path, or the manifests in the folder there. Nothing if there is no such path.
using FileReader = std::function<std::vector<TextFile>(const std::string& path)>;

}  // namespace berth
