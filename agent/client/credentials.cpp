#include "client/credentials.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "base/base64.hpp"
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "process/process.hpp"

namespace berth::client {
namespace {

[[noreturn]] void refuse(const Plugin& plugin, const std::string& cause, const std::string& mend = "") {
  throw Error(Problem{.cause = fmt::format("the credential plugin {} {}", plugin.words.front(), cause),
                      .mend = mend});
}

std::string output_of(const Plugin& plugin) {
  const bool interactive = plugin.may_use_terminal && isatty(STDIN_FILENO) == 1;
  std::vector<std::string> variables = plugin.environment;
  variables.push_back("KUBERNETES_EXEC_INFO=" +
                      to_json({{"apiVersion", plugin.api_version},
                               {"kind", "ExecCredential"},
                               {"spec", {{"interactive", interactive}, {"cluster", plugin.cluster}}}}));
  const process::Outcome outcome = process::run({.words = plugin.words,
                                                 .environment = variables,
                                                 .reads_input = interactive,
                                                 .patience = plugin.patience});
  if (!outcome.failure.empty())
    refuse(plugin, outcome.failure, outcome.has_started ? "" : plugin.install_hint);
  return outcome.output;
}

Credentials run(Plugin plugin, const Secret& authority) {
  if (!plugin.cluster.is_null())
    plugin.cluster.set("certificate-authority-data", unless_empty(to_base64(authority.read())));
  const std::string output = output_of(plugin);
  Value status;
  try {
    status = parse_yaml(output)["status"];
  } catch (const Error&) {
    // The parser's message would quote the output, which may hold a secret.
    refuse(plugin, "did not print JSON");
  }
  if (status["token"].empty() && status["clientKeyData"].empty())
    refuse(plugin, "printed neither status.token nor status.clientKeyData");
  return {status["token"].text(), status["clientCertificateData"].text(), status["clientKeyData"].text(),
          parse_time(status["expirationTimestamp"].text())};
}

}  // namespace

Credentials fetch_credentials(const Kubeconfig& config, Time now) {
  Credentials found{std::string(trim(config.token.read())), config.certificate.read(), config.key.read(),
                    now + 1min};
  if (config.plugin && found.token.empty() && found.key.empty())
    found = run(*config.plugin, config.authority);
  if (ranges::any_of(found.token, [](unsigned char letter) { return letter < ' '; }))
    throw Error("the token holds a line break or another control character");
  return found;
}

}  // namespace berth::client
