#include "shell/shell.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iostream>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "commands/inputs.hpp"
#include "shell/scenario.hpp"

namespace berth::cli {
namespace {

Cluster starting_cluster(Inputs inputs) {
  inputs.check_chart_flags();
  inputs.is_for_storing = true;
  const ClusterOptions options = inputs.options();
  const Loaded files =
      inputs.has_sources() ? inputs.load() : default_cluster_files(inputs.features(), inputs.version());
  Cluster cluster(files, options);
  for (const auto* notes : {&options.scheduler->notes, &files.notes, &cluster.notes()}) {
    for (const std::string& note : *notes) fmt::print(stderr, "berth: {}\n", printable(note));
  }
  return cluster;
}

Scenario read_scenario(const std::string& path) {
  const std::string text = read_file(path);
  try {
    return parse_scenario(text);
  } catch (Error& problem) {
    problem.file = path;
    throw;
  }
}

/// The old text stays until the new one is whole.
void rewrite(const std::string& path, const std::string& text) {
  const std::filesystem::path target = std::filesystem::canonical(path);
  std::string draft = target.string() + ".XXXXXX";
  if (close(mkstemp(draft.data())) != 0) throw Error(target.parent_path().string() + ": cannot be written");
  std::ofstream file(draft, std::ios::binary);
  if (!(file << text << std::flush)) throw Error(draft + ": cannot be written");
  std::filesystem::permissions(draft, std::filesystem::status(target).permissions());
  std::filesystem::rename(draft, target);
}

struct Run {
  /// Returns false for a check that fails.
  bool play_file(const std::string& path) {
    const Scenario written = read_scenario(path);
    Shell shell(cluster_for(written), read_manifests_at);
    const Scenario played = play(written, shell);
    const std::string report = differences(written, played, path);
    if (update && !report.empty()) rewrite(path, print_scenario(played));
    if (!update) fmt::print("{}", printable(check ? report : print_scenario(played)));
    return !check || report.empty();
  }

  /// The files are read once for each version that the scenarios have.
  const Cluster& cluster_for(const Scenario& scenario) {
    Inputs versioned = inputs;
    if (versioned.kubernetes_version.empty()) versioned.kubernetes_version = scenario.first_version().text();
    const auto known = clusters.find(versioned.kubernetes_version);
    if (known != clusters.end()) return known->second;
    if (!clusters.empty() && contains(inputs.paths, "-"))
      throw UsageError{"with -f -, give scenarios of one version, or --kubernetes-version"};
    return clusters.emplace(versioned.kubernetes_version, starting_cluster(versioned)).first->second;
  }

  std::map<std::string, Cluster> clusters;
  std::vector<std::string> scenarios;
  Inputs inputs;
  bool check = false;
  bool update = false;
};

/// Returns the status of the last command.
int converse(Shell& shell) {
  const bool prompts = isatty(STDIN_FILENO) != 0;
  if (prompts)
    fmt::print(
        "This cluster is a simulated Kubernetes {}. Type help to see the commands, and exit to leave.\n",
        shell.cluster().features().version().text());
  int status = 0;
  std::string pending;
  const auto run_pending = [&] {
    for (const Exchange& exchange : shell.run(std::exchange(pending, ""))) {
      const bool lacks_break = !exchange.output.empty() && !exchange.output.ends_with('\n');
      std::cout << printable(exchange.output) << (prompts && lacks_break ? "\n" : "");
      status = exchange.status;
    }
  };
  for (std::string line;;) {
    if (prompts) std::cout << (pending.empty() ? "$ " : "> ");
    if (!std::cout || !std::getline(std::cin, line) || (pending.empty() && trim(line) == "exit")) break;
    pending += line + '\n';
    if (!Shell::is_unfinished(pending)) run_pending();
  }
  run_pending();
  return status;
}

}  // namespace

Action run_command(Flags& flags) {
  const auto run = std::make_shared<Run>();
  flags.texts("SCENARIO", run->scenarios,
              "A file of commands that start with \"$ \", or - for standard input", Flags::Need::Required);
  run->inputs.declare(flags, Inputs::Otherwise::Nothing);
  flags.flag("--check", run->check,
             "Print only where the output differs from the file's, and exit with 3 if it does");
  flags.flag("--update", run->update, "Write the output into the file");
  return [run] {
    if (run->check && run->update) throw UsageError{"give --check or --update, not both"};
    if (run->update && contains(run->scenarios, "-")) throw UsageError{"--update needs a file"};
    const auto failures =
        ranges::count_if(run->scenarios, [&](const std::string& path) { return !run->play_file(path); });
    return failures == 0 ? yes : no;
  };
}

Action shell_command(Flags& flags) {
  const auto inputs = std::make_shared<Inputs>();
  inputs->declare(flags, Inputs::Otherwise::Nothing);
  return [inputs] {
    if (contains(inputs->paths, "-"))
      throw UsageError{"the shell reads commands from standard input, so -f needs a file"};
    Shell shell(starting_cluster(*inputs), read_manifests_at);
    const int status = converse(shell);
    return status == yes || status == unknown ? status : int{error};
  };
}

}  // namespace berth::cli
