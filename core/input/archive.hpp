#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text_file.hpp"

namespace berth {

/// Whether `bytes` start as gzip, zip or tar does.
bool is_archive(std::string_view bytes);

/// The files in an archive, sorted by name, which is `name` and their path. Those that can hold neither
/// manifests nor a chart's helpers come with no text. A gzip of one file gives that file, under `name`.
/// Throws Error if the archive is damaged, or holds more than one input may.
std::vector<TextFile> unpack(const std::string& name, std::string_view bytes);

}  // namespace berth
