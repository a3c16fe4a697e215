#include "base/shared_text.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace berth {
namespace {

constexpr std::size_t longest_remembered = 64;

/// The latest texts that have one hash slot, the most recent first. It is an owner of each.
struct RecentTexts {
  static constexpr std::size_t count = 4;

  void bring_forward(std::size_t place) {
    for (; place > 0; --place) {
      std::swap(hashes[place], hashes[place - 1]);
      std::swap(texts[place], texts[place - 1]);
    }
  }

  std::array<std::uint32_t, count> hashes;
  std::array<SharedText*, count> texts;
};

std::array<RecentTexts, 1024> recent_texts;

}  // namespace

SharedText& SharedText::of(std::string_view text) {
  if (text.size() > longest_remembered) return *new SharedText(text);
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(text));
  RecentTexts& recent = recent_texts[hash % recent_texts.size()];
  for (std::size_t place = 0; place < RecentTexts::count; ++place) {
    SharedText* known = recent.texts[place];
    if (recent.hashes[place] != hash || !known || std::string_view(*known) != text) continue;
    recent.bring_forward(place);
    return known->retain();
  }
  auto* fresh = new SharedText(text);
  if (recent.texts.back()) recent.texts.back()->release();
  recent.texts.back() = fresh;
  recent.hashes.back() = hash;
  recent.bring_forward(RecentTexts::count - 1);
  return fresh->retain();
}

void SharedText::release() {
  if (--owners == 0) delete this;
}

}  // namespace berth
