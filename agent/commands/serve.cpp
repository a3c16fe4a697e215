#include "server/serve.hpp"

#include "commands/inputs.hpp"

namespace berth::cli {

Action serve_command(Flags& flags) {
  struct Given {
    Inputs inputs;
    std::string listen = "127.0.0.1:6443";
    std::vector<std::string> advertised;
    std::string data_folder;
    std::string kubeconfig;
  };
  const auto given = std::make_shared<Given>();
  given->inputs.declare(flags, Inputs::Otherwise::Nothing);
  flags.text("--listen", given->listen, "The address and port. Port 0 takes a free one");
  flags.texts("--advertise", given->advertised,
              "A name or address by which hosts reach the server. Repeat it for more");
  flags.text("--data-dir", given->data_folder, "Keep the state in this folder, and not only in memory");
  flags.text("--write-kubeconfig", given->kubeconfig, "Write the administrator's kubeconfig to this file");
  flags.footer("Nodes given with -f get simulated kubelets. Nodes that agents register do not.");
  return [given] {
    server::ServeOptions options{.advertised = given->advertised, .cluster = given->inputs.options()};
    try {
      options.listen = http::Address::parse(given->listen);
    } catch (const Error& problem) {
      throw UsageError{std::string("--listen: ") + problem.what()};
    }
    if (!given->data_folder.empty()) options.data_folder = given->data_folder;
    if (!given->kubeconfig.empty()) options.kubeconfig = given->kubeconfig;
    given->inputs.check_chart_flags();
    given->inputs.is_for_storing = true;
    server::serve(given->inputs.load(), options);
    return yes;
  };
}

}  // namespace berth::cli
