#include "base/pool.hpp"

#include <functional>

#include "base/hash.hpp"

namespace berth {
namespace {

constexpr std::size_t slot_count = 1U << 15U;

/// It differs between platforms, which changes only what happens to be shared.
std::uint64_t quick_hash(std::string_view text) { return std::hash<std::string_view>()(text); }

}  // namespace

std::uint64_t Pool::share_and_hash(Value& value) {
  auto hash = static_cast<std::uint64_t>(value.type());
  if (!value.identity()) return scramble(hash + (value.boolean() ? 1 : value.integer()) * std::uint64_t{8});
  if (value.is_text()) {
    hash = quick_hash(value.text());
  } else if (value.is_array()) {
    for (Value& item : value.edit_items()) hash = scramble(hash + share_and_hash(item));
  } else {
    for (auto& [key, member] : value.edit_members())
      hash = scramble(hash + key.size()) + share_and_hash(member);
  }

  if (slots_.empty()) slots_.resize(slot_count);
  Slot& slot = slots_[hash % slot_count];
  // The parts are shared by now, so the comparison goes only one level deep.
  if (slot.hash == hash && slot.value == value) {
    const int line = value.line();
    value = slot.value;
    value.set_line(line);
  } else {
    slot = {hash, value};
  }
  return hash;
}

}  // namespace berth
