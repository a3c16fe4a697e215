#include "base/wording.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

/// Null for English.
const Value* spoken_catalogue = nullptr;

}  // namespace

Speaking::Speaking(Value catalogue) : catalogue_(std::move(catalogue)), outer_(spoken_catalogue) {
  const Value* inner = catalogue_.empty() ? nullptr : &catalogue_;
  if (inner != outer_) spoken_catalogue = inner;
}

Speaking::~Speaking() {
  if (spoken_catalogue != outer_) spoken_catalogue = outer_;
}

bool is_speaking_english() { return spoken_catalogue == nullptr; }

// web/wording/keys.ts does the same.
std::string wording_key(std::string_view english) {
  return fmt::format("{:06x}", stable_hash(english) >> 40U);
}

std::string_view translated(std::string_view english) {
  const Value* found = is_speaking_english() ? nullptr : spoken_catalogue->find(wording_key(english));
  return found ? std::string_view(found->text()) : english;
}

std::string format_translated(fmt::string_view english, fmt::format_args values) {
  return fmt::vformat(translated({english.data(), english.size()}), values);
}

std::string join_list(std::span<const std::string> parts) { return join(parts, tr(", ")); }

}  // namespace berth
