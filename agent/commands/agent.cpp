#include "daemon/agent.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "commands/output.hpp"
#include "daemon/membership.hpp"
#include "daemon/report.hpp"

namespace berth::cli {
namespace {

using daemon::Option;
using enum Option::Shape;

struct Given {
  /// As in the kubelet, a list may be given in parts, and of any other flag the last counts.
  daemon::Invocation invocation() const {
    daemon::Invocation all{config};
    for (const Option& option : daemon::all_options()) {
      const Flag& flag = flags.at(option.flag);
      const bool is_list = contains(std::array{Pairs, Thresholds, Taints}, option.shape);
      if (flag.is_on) all.flags[option.flag] = "true";
      if (!flag.texts.empty()) all.flags[option.flag] = is_list ? join(flag.texts, ",") : flag.texts.back();
    }
    return all;
  }

  struct Flag {
    bool is_on = false;
    std::vector<std::string> texts;
  };

  std::map<std::string_view, Flag> flags;
  std::string config;
  bool once = false;
  bool check = false;
  bool lift = false;
  Output output{.is_verbose = true};
};

daemon::Settings settings_of(const daemon::Invocation& invocation) {
  try {
    return invocation.load();
  } catch (const Error& problem) {
    if (problem.problems.front().path.starts_with("--")) throw UsageError{problem.what()};
    throw;
  }
}

int run_agent(const Given& given) {
  if (given.once + given.check + given.lift > 1)
    throw UsageError{"give only one of --once, --check and --lift"};
  const daemon::Invocation invocation = given.invocation();
  daemon::Settings settings = settings_of(invocation);
  if (given.check) return yes;
  if (given.once) return given.output.print(daemon::report(daemon::look_once(std::move(settings))));
  if (given.lift && (!settings.beside_kubelet || settings.dry_run))
    throw UsageError{"--lift needs --beside-kubelet, and no --dry-run"};
  if (settings.in_cluster && !settings.kubeconfig.empty())
    throw UsageError{"give only one of --kubeconfig and --in-cluster"};
  if (settings.kubeconfig.empty() && !settings.in_cluster && !settings.dry_run)
    throw UsageError{"give --kubeconfig FILE to join a cluster, or --once to see this host's readings"};
  if (given.lift) {
    daemon::lift(settings, daemon::Journal(settings.node_name));
  } else {
    daemon::run(invocation, std::move(settings));
  }
  return yes;
}

}  // namespace

Action agent_command(Flags& flags) {
  const auto given = std::make_shared<Given>();
  flags.text("--config", given->config, "A file of settings. Flags win over it");
  flags.flag("--once", given->once, "Print readings, thresholds and the taints that would follow, and end");
  given->output.declare_format(flags, {"text", "json", "yaml"});
  flags.flag("--check", given->check, "Check the settings, and end");
  flags.flag("--lift", given->lift, "Take away what an agent beside a kubelet has left on its Node, and end");
  for (const Option& option : daemon::all_options()) {
    const std::string name = fmt::format("--{}", option.flag);
    Given::Flag& flag = given->flags[option.flag];
    if (option.shape == Switch) {
      flags.flag(name, flag.is_on, std::string(option.help));
    } else {
      flags.texts(name, flag.texts, std::string(option.help));
    }
  }
  flags.footer("The agent runs no containers. SIGHUP reloads the file of settings.");
  return [given] { return run_agent(*given); };
}

}  // namespace berth::cli
