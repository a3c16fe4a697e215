#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace berth {

/// `prefix` and five characters chosen by `bits`, as `generateName` gives. It fits in 63 characters.
inline std::string generated_name(std::string_view prefix, std::uint64_t bits) {
  // Kubernetes' alphabet, which has no vowels and so spells no words.
  constexpr std::string_view alphabet = "bcdfghjklmnpqrstvwxz2456789";
  std::string name(prefix.substr(0, 58));
  for (int count = 0; count < 5; ++count, bits /= alphabet.size()) name += alphabet[bits % alphabet.size()];
  return name;
}

}  // namespace berth
