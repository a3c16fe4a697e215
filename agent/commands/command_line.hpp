#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {
class App;
}

namespace berth::cli {

enum Exit : std::uint8_t { yes = 0, error = 1, wrong_usage = 2, no = 3, unknown = 4 };

/// Thrown by a command whose words make no sense together.
struct UsageError {
  std::string cause;
};

/// Declares one command's flags. It wraps CLI11, which is slow to compile, so that only one file
/// includes it. `names` is "-f,--filename", or "POD" for a positional argument. What a variable
/// holds beforehand is its default, and it has to outlive the parse.
class Flags {
 public:
  enum class Need : bool { Optional, Required };

  /// A flag or a positional argument, as completion needs it.
  struct Declared {
    /// "-f" and "--filename".
    std::vector<std::string> names;
    bool takes_value;
    std::vector<std::string> suggestions = {};
  };

  explicit Flags(CLI::App& app) : app_(app) {}

  void flag(const std::string& names, bool& value, const std::string& help);
  void text(const std::string& names, std::string& value, const std::string& help,
            Need need = Need::Optional);
  void choice(const std::string& names, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  void number(const std::string& names, std::int64_t& value, const std::string& help);
  /// A flag that may be repeated, or the rest of the arguments.
  void texts(const std::string& names, std::vector<std::string>& values, const std::string& help,
             Need need = Need::Optional);
  /// Values that completion offers for something that is declared, though others are allowed.
  void suggest(const std::string& name, const std::vector<std::string>& values);
  /// Text for the end of `--help`.
  void footer(const std::string& text);

  const std::vector<Declared>& declared() const { return declared_; }

 private:
  void note(const std::string& names, bool takes_value);

  CLI::App& app_;
  std::vector<Declared> declared_;
};

/// What a command does once its flags are parsed. It may throw Error or UsageError.
using Action = std::function<int()>;

struct Command {
  std::string_view name;
  std::string_view summary;
  Action (*declare)(Flags& flags);
};

/// The table in commands.cpp.
std::span<const Command> all_commands();

/// What the command declares.
std::vector<Flags::Declared> flags_of(const Command& command);

/// The whole program.
int run(int count, char** words);

}  // namespace berth::cli
