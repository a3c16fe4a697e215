#include <array>

#include "commands/command_line.hpp"

namespace berth::cli {

using Declare = Action(Flags& flags);
Declare explain_command;
Declare schedule_command;
Declare what_if_command;
Declare autoscale_command;
Declare plan_command;
Declare check_command;
Declare lint_command;
Declare snapshot_command;
Declare run_command;
Declare shell_command;
Declare sandbox_command;
Declare serve_command;
Declare agent_command;
Declare completion_command;

std::span<const Command> all_commands() {
  static constexpr auto commands = std::to_array<Command>({
      {"explain", "Where this pod goes, or why it cannot. With no pod, why any is Pending", explain_command},
      {"check", "Whether the cluster is ready for maintenance, or what a change makes worse", check_command},
      {"schedule", "Create the workloads' missing pods and place every pending pod", schedule_command},
      {"what-if", "The outcome of a drain, a failure, a taint, a scale or a rollout", what_if_command},
      {"autoscale", "Which node group grows, and why each node can go or cannot", autoscale_command},
      {"plan", "The fewest nodes on which everything runs", plan_command},
      {"lint", "Find rules that are valid but do not do what they seem to", lint_command},
      {"snapshot", "Write a dump with only what scheduling needs", snapshot_command},
      {"run", "Play a scenario and print its transcript", run_command},
      {"shell", "Type kubectl commands at a simulated cluster", shell_command},
      {"sandbox", "Serve the docs site and its sandbox on loopback", sandbox_command},
      {"serve", "Run a small control plane that kubectl and agents can use", serve_command},
      {"agent", "Report this host's pressure to a cluster, as conditions and taints", agent_command},
      {"completion", "Print the script that completes berth in bash, zsh or fish", completion_command},
  });
  return commands;
}

}  // namespace berth::cli
