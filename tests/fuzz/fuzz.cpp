// One libFuzzer program for every parser. BERTH_FUZZ names the target. Bad input may throw Error, and
// anything else is a finding: another exception, a sanitizer's report, a hang or a broken round trip.
#include <fmt/core.h>

#include <cstdlib>

#include "advice/lint/lint.hpp"
#include "api/autoscaler_signs.hpp"
#include "api/cron.hpp"
#include "api/devices/device_selector.hpp"
#include "api/patching/apply.hpp"
#include "api/patching/patch.hpp"
#include "api/schema/protobuf.hpp"
#include "api/selector_syntax.hpp"
#include "api/taint_syntax.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "client/kubeconfig.hpp"
#include "client/proxy.hpp"
#include "cluster/dumps/trim.hpp"
#include "input/archive.hpp"
#include "node/thresholds.hpp"
#include "page/paste/plan.hpp"
#include "render/outline.hpp"
#include "rest/http.hpp"
#include "shell/kubectl/go_template.hpp"
#include "shell/kubectl/jsonpath.hpp"
#include "shell/scenario.hpp"
#include "shell/shell.hpp"

namespace berth {
namespace {

void require(bool holds, std::string_view what) {
  if (holds) return;
  fmt::print(stderr, "broken: {}\n", what);
  std::abort();
}

const Value& sample_pod() {
  static const Value pod = parse_yaml(R"(
    metadata: {name: web, labels: {app: web}, finalizers: [a, b]}
    spec:
      containers: [{name: a, ports: [{containerPort: 80}]}, {name: b, args: [x, z]}]
      volumes: [{name: v, emptyDir: {}}]
      priority: 5)");
  return pod;
}

void manifests(std::string_view text) {
  Loader loader;
  loader.add("input", text);
  const Loaded files = std::move(loader).finish();
  lint(files, {}, {}).text();
  for (Trimmer trimmer; const ObjectPtr& object : files.order) {
    to_yaml(object->json);
    to_json(trimmer.trim({object->kind, object->json, "input"}));
  }
}

void quantities(std::string_view text) {
  const auto amount = Quantity::parse(text);
  if (!amount) return;
  require(Quantity::parse(amount->text()) == amount, "a quantity reads back from its text");
  require((amount->millis() == 0) == (amount->units() == 0), "both roundings agree on zero");
  (*amount + amount->rounded_up_to_millis()).text();
}

void selectors(std::string_view text) {
  const Selector selector = parse_selector(text);
  const Labels& labels = sample_pod()["metadata"]["labels"];
  const auto is_anchor = [&](std::uint64_t anchor) { return contains(anchors_of(labels), anchor); };
  require(!selector.matches(labels) || ranges::count_if(selector.anchors(), is_anchor) == 1,
          "labels that match have exactly one of the selector's anchors");
}

void patches(std::string_view text) {
  const Value patch = parse_json(text);
  if (patch.is_array()) {
    to_json(json_patch(sample_pod(), patch));
    return;
  }
  const Value merged = merge_patch(sample_pod(), patch);
  require(to_json(merge_patch(merged, patch)) == to_json(merged), "a merge patch is idempotent");
  to_json(strategic_merge_patch(Kind::Pod, sample_pod(), patch));
}

void protobuf(std::string_view bytes) { to_json(decode_protobuf(bytes)); }

void jsonpath(std::string_view text) {
  if (text.starts_with('{')) {
    shell::JsonTemplate(text).render(sample_pod());
  } else {
    shell::JsonPath::relaxed(text).find(sample_pod());
  }
}

void shell_lines(std::string_view text) {
  static const Shell fresh{Cluster(default_cluster_files())};
  Shell terminal = fresh;
  terminal.complete(text);
  // Natively the shell outlives an exception of the standard library, but in WebAssembly it would not.
  for (const Exchange& exchange : terminal.run(text)) {
    require(exchange.output.find("berth: internal error") == std::string::npos ||
                text.find("internal error") != std::string_view::npos,
            "a command throws only Error");
  }
}

void thresholds(std::string_view text) {
  auto lines = split(text, "\n");
  lines.resize(5);
  const EvictionPolicy policy({lines[0], lines[1], lines[2], lines[3], lines[4]});
  for (const Threshold& threshold : policy.thresholds) {
    threshold.text();
    threshold.is_crossed({1, std::numeric_limits<std::int64_t>::max()}, true);
  }
}

void device_selectors(std::string_view text) {
  static const ResourceSlice slice(parse_yaml(R"(
    spec:
      driver: gpu.example.com
      devices:
      - attributes: {model: {string: large}, index: {int: 3}, shared: {bool: false}, compute: {version: 8.0.0-rc.1}}
        capacity: {memory: {value: 80Gi}})"));
  const DeviceSelector selector{std::string(text)};
  selector.text();
  if (selector.test(slice.devices.front()).outcome != DeviceSelector::Result::Outcome::Fails) return;
  require(!selector.say_failure(slice.devices.front()).empty(), "a selector that fails can say why");
}

void policies(std::string_view text) {
  Policy policy;
  if (text.find('\n') == std::string_view::npos) return policy.fail_on({std::string(text)});
  policy.accept_all_in(parse_yaml(text));
}

void pastes(std::string_view text) {
  static const Shell fresh{Cluster(default_cluster_files())};
  shell::paste::plan_for(fresh.environment(), std::string(text), false);
}

void kubeconfig(std::string_view text) { client::parse_kubeconfig(text, "", "/folder"); }

void json(std::string_view text) {
  const std::string printed = to_json(parse_json(text));
  require(to_json(parse_json(printed)) == printed, "JSON reads back from its text");
}

void go_templates(std::string_view text) {
  shell::go_template::render(shell::go_template::parse(text), sample_pod());
}

void archives(std::string_view bytes) {
  if (is_archive(bytes)) unpack("input", bytes);
}

/// The small formats that fit on a line.
void words(std::string_view text) {
  if (const auto time = parse_time(text)) format_time(*time);
  if (const auto duration = parse_duration(text))
    require(parse_duration(format_duration(*duration)) == duration, "a duration reads back from its text");
  if (const auto schedule = Schedule::parse(text))
    require(schedule->first_after(Time()) != Time(), "a schedule's next time is later");
  parse_taint_changes(split(text, " "));
}

/// The first line has a method, a path, a label selector and a field selector. The rest is the body.
void requests(std::string_view text) {
  static const Cluster fresh(default_cluster_files());
  const std::size_t line_end = std::min(text.find('\n'), text.size());
  auto parts = split(text.substr(0, line_end), " ");
  parts.resize(4);
  Cluster cluster = fresh;
  const Request request{parts[0],
                        parts[1],
                        {{"labelSelector", parts[2]}, {"fieldSelector", parts[3]}},
                        parse_yaml(text.substr(line_end)),
                        parts[0] == "PATCH" ? "application/strategic-merge-patch+json" : "application/json"};
  to_json(handle(cluster, request).body);
  cluster.react();
}

void configurations(std::string_view text) { SchedulerConfig{parse_yaml(text)}; }

void autoscaler_status(std::string_view text) { trimmed_status({{"data", {{"status", text}}}}); }

void scenarios(std::string_view text) { print_scenario(parse_scenario(text)); }

void charts(std::string_view text) {
  const TextFile file{"templates/a.yaml", std::string(text)};
  render::Helpers helpers;
  render::add_helpers(file, helpers);
  render::outline(file, helpers);
}

/// The first line is a proxy's URL, and the rest is what it answers.
void proxies(std::string_view text) {
  const std::size_t line_end = std::min(text.find('\n'), text.size());
  client::Tunnel tunnel(client::Proxy::parse(std::string(text.substr(0, line_end))), {"server", 443});
  tunnel.greeting();
  for (std::size_t at = line_end + 1; at < text.size() && !tunnel.is_open(); ++at)
    tunnel.hear(text.substr(at, 1));
}

struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
};

constexpr auto targets = std::to_array<Target>({{"manifests", manifests},
                                                {"quantities", quantities},
                                                {"selectors", selectors},
                                                {"patches", patches},
                                                {"protobuf", protobuf},
                                                {"jsonpath", jsonpath},
                                                {"shell", shell_lines},
                                                {"thresholds", thresholds},
                                                {"cel", device_selectors},
                                                {"policies", policies},
                                                {"pastes", pastes},
                                                {"kubeconfig", kubeconfig},
                                                {"json", json},
                                                {"go-templates", go_templates},
                                                {"archives", archives},
                                                {"words", words},
                                                {"requests", requests},
                                                {"configurations", configurations},
                                                {"autoscaler-status", autoscaler_status},
                                                {"scenarios", scenarios},
                                                {"charts", charts},
                                                {"proxies", proxies}});

const Target& chosen_target() {
  const char* name = std::getenv("BERTH_FUZZ");
  const auto* found = ranges::find_if(targets, [&](const Target& each) { return name && each.name == name; });
  require(found != targets.end(), "BERTH_FUZZ names a target");
  return *found;
}

}  // namespace
}  // namespace berth

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const auto& target = berth::chosen_target();
  try {
    target.run({bytes, size});
  } catch (const berth::Error& refusal) {
    berth::require(*refusal.what() != '\0', "a refusal has a message");
  }
  return 0;
}
