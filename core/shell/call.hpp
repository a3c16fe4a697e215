#pragma once

#include <fmt/core.h>

#include <functional>
#include <string>
#include <string_view>

#include "shell/environment.hpp"
#include "shell/exchange.hpp"
#include "shell/language/flags.hpp"

namespace berth::shell {

/// An error that is printed as it is. Any other gets "error: " or the program's name before it.
struct Verbatim : Error {
  explicit Verbatim(std::string text) : Error(std::move(text)) {}
  bool is_verbatim() const override { return true; }
};

/// The most that one command may advance the clock.
inline constexpr Duration longest_wait = 24h * 30;

/// One run of one command.
struct Call {
  Cluster& cluster() const { return environment.cluster; }

  /// A line of standard output.
  template <class... Values>
  void say(fmt::format_string<Values...> format, Values&&... values) {
    out += fmt::format(format, std::forward<Values>(values)...) + '\n';
  }
  /// A line of standard error.
  template <class... Values>
  void warn(fmt::format_string<Values...> format, Values&&... values) {
    err += fmt::format(format, std::forward<Values>(values)...) + '\n';
  }
  /// Reports an error and sets the status, for a command that carries on.
  void fail(const Error& error);
  /// An error that points to the command's help.
  Error misuse(std::string_view cause) const;

  /// The file at `path`, or standard input for "-".
  std::string read(const std::string& path) const;
  /// Lets time pass until `done` holds. False if the timeout comes first or, with none, if it never will.
  bool await(const std::function<bool()>& done, std::optional<Duration> timeout = {}) const;

  Environment& environment;
  /// Such as "kubectl rollout status".
  std::string name;
  std::string_view input;
  /// These two are one string where both go to the terminal.
  std::string& out;
  std::string& err;
  Arguments args = {};
  int status = 0;
  /// It changed something that `undo` cannot see in the store or on the clock, such as a machine.
  bool changed_world = false;
  std::optional<EditRequest> edit = {};
  /// A `command` that ends in "&& " is to be followed by the line that failed.
  std::optional<PodReplacement> replacement = {};
  /// As in Exchange.
  Value gaps = {};
  /// The catalogue to answer a question from. It is English unless `out` is the terminal, so that what a
  /// script reads, and so does, is the same in every language.
  Value wording = {};
};

}  // namespace berth::shell
