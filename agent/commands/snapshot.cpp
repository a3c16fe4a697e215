#include <fmt/core.h>

#include <cstring>

#include "api/intake/decode.hpp"
#include "base/json.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "cluster/dumps/trim.hpp"
#include "commands/inputs.hpp"

namespace berth::cli {
namespace {

int write_snapshot(Inputs& inputs) {
  inputs.check_chart_flags();
  const VersionChoice choice = inputs.version();
  std::optional<KubernetesVersion> newest_kubelet;
  InputReader reader({.features = Features::lenient()});
  Trimmer trimmer;
  // One object to a line, and nothing is printed unless all of it can be.
  std::string items;
  const auto add = [&](const Value& item) {
    if (!item.is_null()) items += (items.empty() ? "\n" : ",\n") + to_json(item);
  };
  const auto take = [&](const Document& document) {
    if (document.kind == Kind::Node)
      newest_kubelet = std::max(newest_kubelet, kubelet_version_of(document.json));
    add(trimmer.trim(document));
  };
  const auto read_one = [&](const std::string& name, const InputText& input) {
    reader.read(name, input.text(), [&](const Document& document) {
      input.note_progress();
      take(document);
    });
  };
  inputs.read(read_one, [&](std::span<const TextFile> files) { reader.read(files, take); });
  inputs.render(choose_version(choice, reader.server_version(), newest_kubelet).version, read_one);
  const auto* cluster = inputs.live_cluster();
  if (cluster && inputs.kubeconfig.empty())
    fmt::print(stderr, "berth: read the context {}.\n", one_line(cluster->context));
  if (const auto version = choice.given ? choice.given : reader.server_version())
    add(server_version_item(*version));
  for (const Value& item : gap_items(reader.gaps())) add(item);
  for (const Gap& gap : reader.gaps()) {
    if (gap.is_about_a_kind()) fmt::print(stderr, "berth: {} The snapshot says so.\n", one_line(gap.missing));
  }
  for (const std::string_view part : {std::string_view(R"({"apiVersion":"v1","kind":"List","items":[)"),
                                      std::string_view(items), std::string_view("\n]}\n")})
    std::fwrite(part.data(), 1, part.size(), stdout);
  return yes;
}

}  // namespace

Action snapshot_command(Flags& flags) {
  const auto inputs = std::make_shared<Inputs>();
  inputs->declare_sources(flags, Inputs::Otherwise::CurrentContext);
  flags.footer("It writes a JSON List to standard output, with no environment, command, argument or secret.");
  return [inputs] { return write_snapshot(*inputs); };
}

}  // namespace berth::cli
