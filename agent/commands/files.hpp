#pragma once

#include <string>
#include <vector>

namespace berth::cli {

/// The contents of a file, or of standard input for "-". Throws Error.
std::string read_file(const std::string& path);

/// The path itself, or the manifests directly in the folder there.
std::vector<std::string> files_at(const std::string& path);

}  // namespace berth::cli
