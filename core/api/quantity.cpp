#include "api/quantity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/text.hpp"

namespace berth {
namespace {

__extension__ using Wide = __int128;

constexpr Wide nanos_per_unit = 1'000'000'000;
constexpr Wide nanos_per_milli = 1'000'000;
constexpr Wide largest = std::numeric_limits<std::int64_t>::max();
constexpr Wide largest_nanos = largest * nanos_per_unit;

/// Each is 1000 times the last, and 1024 times the last.
constexpr std::array<std::string_view, 10> decimal_suffixes{"n", "u", "m", "", "k", "M", "G", "T", "P", "E"};
constexpr std::array<std::string_view, 7> binary_suffixes{"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"};

/// What a suffix multiplies by, to give nanos.
struct Scale {
  Quantity::Notation notation;
  std::int64_t tens;
  std::int64_t kibis = 0;
};

std::optional<Scale> scale_of(std::string_view suffix) {
  using enum Quantity::Notation;
  for (int at = 0; at < std::ssize(decimal_suffixes); ++at) {
    if (suffix == decimal_suffixes[at]) return Scale{Decimal, std::int64_t{3} * at};
  }
  for (int at = 1; at < std::ssize(binary_suffixes); ++at) {
    if (suffix == binary_suffixes[at]) return Scale{Binary, 9, at};
  }
  if (!suffix.starts_with('e') && !suffix.starts_with('E')) return std::nullopt;
  const auto exponent = parse_integer(suffix.substr(1));
  if (!exponent) return std::nullopt;
  constexpr std::int64_t far = std::numeric_limits<std::int32_t>::max();
  return Scale{Exponent, 9 + std::clamp(*exponent, -far, far)};
}

/// Long multiplication, since a fraction may have any number of digits.
void multiply_by_1024(std::string& digits) {
  int carry = 0;
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
    carry += (*digit - '0') * 1024;
    *digit = static_cast<char>('0' + carry % 10);
    carry /= 10;
  }
  digits.insert(0, std::to_string(carry));
}

/// `digits` times ten to the power of `tens`, rounded up and capped.
Wide scaled(std::string_view digits, std::int64_t tens) {
  const auto whole =
      static_cast<std::size_t>(std::clamp<std::int64_t>(std::ssize(digits) + tens, 0, std::ssize(digits)));
  Wide number = 0;
  for (const char digit : digits.substr(0, whole))
    number = std::min(number * 10 + (digit - '0'), largest_nanos);
  if (digits.find_first_not_of('0', whole) != std::string_view::npos) ++number;
  for (; tens > 0 && number > 0 && number < largest_nanos; --tens) number *= 10;
  return std::min(number, largest_nanos);
}

Wide divide_away_from_zero(Wide number, Wide by) { return (number + (number < 0 ? 1 - by : by - 1)) / by; }

std::int64_t capped(Wide number) { return static_cast<std::int64_t>(std::clamp(number, -largest, largest)); }

/// `number` is not negative. In WebAssembly, {fmt} is built without 128-bit integers.
std::string wide_digits(Wide number) {
  constexpr std::int64_t group = 1'000'000'000'000'000'000;
  const auto last = static_cast<std::int64_t>(number % group);
  return number < group ? fmt::format("{}", last)
                        : fmt::format("{}{:018}", wide_digits(number / group), last);
}

}  // namespace

Quantity Quantity::of_units(std::int64_t units, Notation notation) {
  return {units * nanos_per_unit, notation};
}

Quantity Quantity::of_millis(std::int64_t millis) { return {millis * nanos_per_milli, Notation::Decimal}; }

std::optional<Quantity> Quantity::parse(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
  auto scale = scale_of(text.substr(digits.size()));
  if (!scale) return std::nullopt;
  if (const auto point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    scale->tens -= std::ssize(digits) - static_cast<std::int64_t>(point);
  }
  if (digits.find('.') != std::string::npos) return std::nullopt;
  for (int step = 0; step < scale->kibis; ++step) multiply_by_1024(digits);
  const Wide nanos = scaled(digits, scale->tens);
  return Quantity(negative ? -nanos : nanos, scale->notation);
}

std::optional<Quantity> Quantity::from(const Value& value) {
  if (value.is_integer()) return of_units(value.integer());
  if (value.type() == Value::Type::Real) return parse(fmt::format("{}", value.real()));
  return parse(trim(value.text()));
}

std::int64_t Quantity::units() const { return capped(divide_away_from_zero(nanos_, nanos_per_unit)); }

std::int64_t Quantity::millis() const { return capped(divide_away_from_zero(nanos_, nanos_per_milli)); }

Quantity Quantity::rounded_up_to_millis() const {
  return {divide_away_from_zero(nanos_, nanos_per_milli) * nanos_per_milli, notation_};
}

std::string Quantity::text() const {
  if (nanos_ == 0) return "0";
  if (nanos_ < 0) return "-" + Quantity(-nanos_, notation_).text();
  std::size_t step = 0;
  if (notation_ == Notation::Binary && nanos_ % nanos_per_unit == 0 && nanos_ >= 1024 * nanos_per_unit) {
    Wide number = nanos_ / nanos_per_unit;
    for (; number % 1024 == 0 && step + 1 < binary_suffixes.size(); ++step) number /= 1024;
    return fmt::format("{}{}", wide_digits(number), binary_suffixes[step]);
  }
  Wide number = nanos_;
  for (; number % 1000 == 0 && step + 1 < decimal_suffixes.size(); ++step) number /= 1000;
  const int exponent = 3 * static_cast<int>(step) - 9;
  if (notation_ == Notation::Exponent && exponent != 0)
    return fmt::format("{}e{}", wide_digits(number), exponent);
  return fmt::format("{}{}", wide_digits(number), decimal_suffixes[step]);
}

Quantity& Quantity::operator+=(Quantity other) {
  if (is_zero()) notation_ = other.notation_;
  nanos_ += other.nanos_;
  return *this;
}

}  // namespace berth
