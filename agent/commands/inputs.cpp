#include "commands/inputs.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "client/dump.hpp"

namespace berth::cli {
namespace {

/// As kubectl finds it.
std::string default_kubeconfig() {
  if (const char* listed = std::getenv("KUBECONFIG"); listed && *listed != 0) return listed;
  const char* home = std::getenv("HOME");
  std::string file = fmt::format("{}/.kube/config", home ? home : "");
  if (std::error_code ignored; !home || !std::filesystem::exists(file, ignored))
    throw UsageError{"give -f FILE or --kubeconfig FILE. There is no KUBECONFIG, and no ~/.kube/config"};
  return file;
}

}  // namespace

Features Inputs::features() const {
  Features asked;
  if (required_during_execution) asked.switch_on(Feature::RequiredDuringExecution);
  return asked;
}

VersionChoice Inputs::version() const {
  try {
    return kubernetes_version.empty() ? VersionChoice()
                                      : VersionChoice{KubernetesVersion::parse(kubernetes_version)};
  } catch (const Error& problem) {
    throw UsageError{std::string("--kubernetes-version: ") + problem.what()};
  }
}

void Inputs::declare(Flags& flags, Otherwise otherwise) {
  declare_sources(flags, otherwise);
  flags.text("--config", config, "A KubeSchedulerConfiguration");
  flags.number("--seed", seed, "Breaks ties and names pods");
  flags.flag("--at-max", is_at_peak, "Take every autoscaled workload to be at its maximum");
  flags.flag("--required-during-execution", required_during_execution,
             "Accept requiredDuringSchedulingRequiredDuringExecution, which Kubernetes never shipped");
}

void Inputs::declare_sources(Flags& flags, Otherwise otherwise) {
  otherwise_ = otherwise;
  flags.texts("-f,--filename", paths,
              "A file, folder or archive of manifests, or - for standard input. Repeat it for more");
  flags.texts("-k,--kustomize", kustomizations, "A folder that kustomize renders. Repeat it for more");
  flags.texts("--chart", charts, "A chart that helm renders");
  renderer.declare(flags);
  flags.text("--kubeconfig", kubeconfig,
             "Read a live cluster, in place of -f or beneath it. Nothing is written");
  flags.text("--context", context, "The kubeconfig's context, in place of its current one");
  flags.text("--kubernetes-version", kubernetes_version,
             fmt::format("From {} to {}. Without it: the server's, the newest kubelet's, or else {}",
                         versions::oldest.text(), versions::newest.text(), versions::usual.text()));
}

const client::Kubeconfig* Inputs::live_cluster() {
  if (live_cluster_) return &*live_cluster_;
  std::string file = kubeconfig;
  if (file.empty() && otherwise_ == Otherwise::CurrentContext && (!has_files() || !context.empty()))
    file = default_kubeconfig();
  if (file.empty() && !context.empty()) throw UsageError{"--context needs --kubeconfig"};
  if (file.empty()) return nullptr;
  return &live_cluster_.emplace(client::read_kubeconfig(file, context));
}

void Inputs::read(const std::function<void(const std::string&, const InputText&)>& each_file,
                  const std::function<void(std::span<const TextFile>)>& each_folder) {
  if (const client::Kubeconfig* cluster = live_cluster()) {
    client::read_cluster(*cluster, [&](std::string_view text) {
      if (!text.empty()) each_file("<" + cluster->context + ">", InputText(std::string(text)));
    });
  }
  for (const std::string& path : paths) {
    if (is_folder(path)) {
      each_folder(read_folder(path));
    } else {
      each_file(path == "-" ? "<stdin>" : path, InputText::of_file(path));
    }
  }
}

void Inputs::render(KubernetesVersion cluster_version,
                    const std::function<void(const std::string&, const InputText&)>& each_file) {
  renderer.options.ns = ns;
  renderer.options.kubernetes_version = cluster_version.text();
  const auto hand_over = [&](const TextFile& rendered) {
    each_file(rendered.name, InputText(rendered.text));
  };
  for (const std::string& folder : kustomizations) hand_over(renderer.kustomization(folder));
  for (const std::string& chart : charts) hand_over(renderer.chart(chart));
}

void Inputs::check_chart_flags() const {
  if (renderer.has_chart_flags() && charts.empty())
    throw UsageError{"--values, --set and --release need a chart"};
}

const Loaded& Inputs::load() {
  Loader loader({.ns = ns,
                 .features = features(),
                 .is_for_storing = is_for_storing,
                 .is_at_peak = is_at_peak,
                 .skips_history = skips_history},
                version());
  const auto add_file = [&](const std::string& name, const InputText& input) {
    loader.add(name, input.text(), [&](int /*line*/) { input.note_progress(); });
  };
  read(add_file, [&](std::span<const TextFile> files) { loader.add(files); });
  if (has_renderings()) render(loader.version_so_far().version, add_file);
  Loaded& loaded = *std::make_unique<Loaded>(std::move(loader).finish()).release();
  if (has_sources() && loaded.order.empty())
    loaded.notes.emplace_back("The files hold no object that bears on scheduling.");
  return loaded;
}

ClusterOptions Inputs::options() const {
  ClusterOptions options{.seed = static_cast<std::uint64_t>(seed)};
  if (config.empty()) return options;
  const std::string text = read_file(config);
  try {
    const Value document = parse_yaml(text);
    if (document.is_null()) throw Error("the configuration is empty");
    options.scheduler = std::make_shared<SchedulerConfig>(document);
  } catch (Error& problem) {
    problem.file = config;
    throw;
  }
  return options;
}

}  // namespace berth::cli
