#include <fmt/core.h>

#include <optional>

#include "api/cel/expression.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth::cel {
namespace {

/// For one device. A selector with no loop takes a few dozen.
constexpr int most_steps = 20'000;

class Evaluator {
 public:
  Evaluator(const Datum& device, std::vector<std::string>* readings)
      : variables_{device}, readings_(readings) {}

  Datum value_of(const Expression& expression) {
    using enum Expression::Form;
    if (++steps_ > most_steps)
      throw Unsupported{fmt::format("more than {} steps for one device", most_steps)};
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.form) {
      case Literal: return expression.literal;
      case Variable: return variables_[expression.variable];
      case ListOf: return Datum::list(values_of(operands));
      case Lookup:
      case OptionalLookup:
      case Has: return look_up(expression);
      case Call: return call(expression);
      case And:
      case Or:
        return decide(expression.form == Or, operands.size(),
                      [&](std::size_t at) { return value_of(operands[at]); });
      case Conditional: return value_of(operands[value_of(operands[0]).as<bool>() ? 1 : 2]);
      case Bind: return with(value_of(operands[0]), operands[1]);
      default: return loop(expression);
    }
  }

 private:
  std::vector<Datum> values_of(const std::vector<Expression>& operands) {
    return map_to(operands, [&](const Expression& operand) { return value_of(operand); });
  }

  Datum call(const Expression& expression) {
    const std::string_view name = expression.function->name;
    std::vector<Datum> arguments{value_of(expression.operands.front())};
    const bool needs_no_fallback =
        (name == "or" || name == "orValue") && arguments.front().as<Optional>().value;
    for (const Expression& operand : std::span(expression.operands).subspan(1))
      arguments.push_back(needs_no_fallback ? Datum() : value_of(operand));
    return expression.function->call(arguments);
  }

  Datum look_up(const Expression& expression) {
    const Datum source = value_of(expression.operands[0]);
    const Datum key = value_of(expression.operands[1]);
    // Once a chain has a question mark, the rest of it is optional too.
    const auto* optional = source.get_if<Optional>();
    const Datum* holder = optional ? optional->value.get() : &source;
    const Datum* found = holder ? member_of(*holder, key) : nullptr;
    if (expression.form == Expression::Form::Has) return found != nullptr;
    if (optional || expression.form == Expression::Form::OptionalLookup) return Datum::optional(found);
    if (found) return *found;
    if (key.get_if<std::int64_t>()) throw RuntimeError{"index out of bounds: " + key.text()};
    throw RuntimeError{"no such key: " + key.as<std::string>()};
  }

  const Datum* member_of(const Datum& holder, const Datum& key) {
    if (const auto* list = holder.get_if<List>()) {
      const std::int64_t index = key.as<std::int64_t>();
      return index >= 0 && index < std::ssize(**list) ? &(**list)[index] : nullptr;
    }
    const Datum* found = holder.as<Map>()->find(key.as<std::string>());
    if (readings_) note_reading(key.as<std::string>(), found);
    return found;
  }

  void note_reading(const std::string& key, const Datum* found) {
    if (found && found->text().empty()) return;
    std::string reading = found ? tr("{} is {}", key, found->text()) : tr("it has no {}", key);
    if (!contains(*readings_, reading)) readings_->push_back(std::move(reading));
  }

  /// `||` and `exists` end at the first true, and `&&` and `all` at the first false. That one settles it
  /// even if another has failed.
  static bool decide(bool decisive, std::size_t count, const std::function<Datum(std::size_t)>& operand) {
    std::optional<RuntimeError> failure;
    for (std::size_t at = 0; at < count; ++at) {
      try {
        if (operand(at).as<bool>() == decisive) return decisive;
      } catch (const RuntimeError& error) {
        if (!failure) failure = error;
      }
    }
    if (failure) throw RuntimeError{failure->cause};
    return !decisive;
  }

  Datum with(Datum variable, const Expression& body) {
    // It leaves the scope whether the body ends or fails.
    struct Scope {
      ~Scope() { variables.pop_back(); }
      std::vector<Datum>& variables;
    };
    variables_.push_back(std::move(variable));
    const Scope scope{variables_};
    return value_of(body);
  }

  /// A loop over a map takes its keys.
  static std::vector<Datum> items_of(const Datum& source) {
    const auto* map = source.get_if<Map>();
    return map ? map_to((*map)->members, [](const auto& member) { return Datum(member.first); })
               : *source.as<List>();
  }

  Datum loop(const Expression& expression) {
    using enum Expression::Form;
    const std::vector<Datum> items = items_of(value_of(expression.operands[0]));
    const auto body = [&](std::size_t at) { return with(items[at], expression.operands[1]); };
    if (expression.form == All || expression.form == Exists)
      return decide(expression.form == Exists, items.size(), body);
    std::vector<Datum> results;
    for (std::size_t at = 0; at < items.size(); ++at) {
      Datum result = body(at);
      if (expression.form == Transform) {
        results.push_back(std::move(result));
      } else if (result.as<bool>()) {
        results.push_back(items[at]);
      }
    }
    return expression.form == ExistsOne ? Datum(results.size() == 1) : Datum::list(std::move(results));
  }

  std::vector<Datum> variables_;
  std::vector<std::string>* readings_;
  int steps_ = 0;
};

}  // namespace

Datum evaluate(const Expression& expression, const Datum& device, std::vector<std::string>* readings) {
  return Evaluator(device, readings).value_of(expression);
}

}  // namespace berth::cel
