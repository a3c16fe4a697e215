#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "api/object_set.hpp"
#include "shell/language/flags.hpp"

namespace berth::shell {

struct Call;
struct Environment;

/// An `expect` command that has been parsed, so that it is cheap to run after every change.
struct Expectation {
  void (*run)(Call&);
  Arguments args;
};

struct Goal {
  std::string text;
  /// A command line that succeeds if the goal is met.
  std::string check;
  /// The author's reason for a failure. The sentence of an `expect` that fails follows it.
  std::string otherwise;
  /// The commands of `check`, for a goal that must hold throughout. Empty for any other.
  std::vector<Expectation> invariants;
};

/// A challenge that is under way. `undo` restores it together with the cluster.
struct Challenge {
  /// What `challenge start` fixed. Checks see these, and not what the reader has made of them since.
  struct Start {
    std::string name;
    std::vector<Goal> goals;
    ObjectSet objects;
    std::map<std::string, std::string> variables;
    std::string ns;
  };

  /// Why a goal failed. A script gets the English, so that it does the same in every language.
  struct Breach {
    std::string english;
    std::string translated;
  };

  std::shared_ptr<const Start> start;
  /// Why each goal that must hold throughout first failed, by its place in `goals`.
  std::map<std::size_t, Breach> breaches = {};
  bool gave_up = false;
};

/// Notes the invariants that the cluster breaks at this moment, during the command `line`.
void check_invariants(Environment& environment, const std::string& line);

}  // namespace berth::shell
