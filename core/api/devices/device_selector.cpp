#include "api/devices/device_selector.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

std::string shortened(std::string_view source) {
  std::vector<std::string> lines =
      map_to(split(source, "\n"), [](const std::string& line) { return std::string(trim(line)); });
  std::erase(lines, "");
  std::string text = join(lines, " ");
  for (const std::string_view opening : {"device.attributes[", "device.capacity["}) {
    for (std::size_t at = text.find(opening); at != std::string::npos; at = text.find(opening, at + 1)) {
      const std::size_t closing = text.find(']', at);
      if (closing == std::string::npos || text.compare(closing, 2, "].") != 0) continue;
      const bool is_optional = text.compare(closing, 3, "].?") == 0;
      text.erase(at, closing - at + (is_optional ? 3 : 2));
    }
  }
  return text;
}

bool is_false(const cel::Expression& clause, const Device& device) {
  try {
    return !cel::evaluate(clause, device.facts).as<bool>();
  } catch (const cel::RuntimeError&) {
    return false;
  }
}

const cel::Expression& false_clause(const cel::Expression& expression, const Device& device) {
  if (expression.form != cel::Expression::Form::And) return expression;
  return false_clause(
      *ranges::find_if(expression.operands, [&](const auto& clause) { return is_false(clause, device); }),
      device);
}

}  // namespace

DeviceSelector::DeviceSelector(std::string expression) : source_(std::move(expression)) {
  try {
    expression_ = std::make_shared<const cel::Expression>(cel::parse(source_));
  } catch (const cel::Unsupported& lack) {
    unsupported_ = lack.what;
  } catch (const Error& error) {
    syntax_error_ = error.what();
    unsupported_ = "this syntax";
  }
}

std::vector<DeviceSelector> DeviceSelector::list_from(const Value& selectors) {
  return map_to(selectors.items(),
                [](const Value& each) { return DeviceSelector(each["cel"]["expression"].text()); });
}

DeviceSelector::Result DeviceSelector::test(const Device& device) const {
  using enum Result::Outcome;
  if (!expression_) return {IsBeyondBerth, unsupported_};
  try {
    const cel::Datum result = cel::evaluate(*expression_, device.facts);
    const bool* passes = result.get_if<bool>();
    if (passes == nullptr) return {GoesWrong, "the result is neither true nor false"};
    return {*passes ? Passes : Fails};
  } catch (const cel::RuntimeError& error) {
    return {GoesWrong, error.cause};
  } catch (const cel::Unsupported& lack) {
    return {IsBeyondBerth, lack.what};
  }
}

std::string DeviceSelector::say_failure(const Device& device) const {
  const cel::Expression& clause = false_clause(*expression_, device);
  std::vector<std::string> readings;
  cel::evaluate(clause, device.facts, &readings);
  const std::string written =
      shortened(std::string_view(source_).substr(clause.begin, clause.end - clause.begin));
  if (readings.empty()) return tr("`{}` is false", written);
  return tr("`{}` is false, as {}", written, join(readings, tr(" and ")));
}

std::string DeviceSelector::text() const { return shortened(source_); }

}  // namespace berth
