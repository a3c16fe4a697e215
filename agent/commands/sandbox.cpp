#include "sandbox/sandbox.hpp"

#include "commands/command_line.hpp"

namespace berth::cli {

Action sandbox_command(Flags& flags) {
  struct Given {
    std::int64_t port = 4173;
    std::string kubeconfig;
    std::string context;
  };
  const auto given = std::make_shared<Given>();
  flags.number("--port", given->port, "The port on 127.0.0.1. Port 0 takes a free one");
  flags.text("--kubeconfig", given->kubeconfig, "Show this live cluster in the page, read-only");
  flags.text("--context", given->context, "The kubeconfig's context, in place of its current one");
  return [given] {
    if (given->port < 0 || given->port > 65535) throw UsageError{"--port: give a number from 0 to 65535"};
    if (given->kubeconfig.empty() && !given->context.empty())
      throw UsageError{"--context needs --kubeconfig"};
    std::optional<client::Kubeconfig> cluster;
    if (!given->kubeconfig.empty()) cluster = client::read_kubeconfig(given->kubeconfig, given->context);
    sandbox::serve(static_cast<int>(given->port), cluster);
    return yes;
  };
}

}  // namespace berth::cli
