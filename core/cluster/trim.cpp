#include "cluster/trim.hpp"

#include "api/intake/decode.hpp"
#include "api/lists.hpp"
#include "api/manifest/reader.hpp"
#include "controllers/plans/pod_template.hpp"
#include "node/pod_plan.hpp"
#include "node/pod_status.hpp"

namespace berth {
namespace {

constexpr std::string_view variant_annotation = "berth/variant";

const Value& shapes() {
  static const Value parsed = parse_yaml(
#include "cluster/trim_shapes.inc"
  );
  return parsed;
}

Value known_annotations(const Value& annotations) {
  constexpr auto prefixes = std::to_array<std::string_view>(
      {"batch.kubernetes.io/", "berth/", "controller.kubernetes.io/pod-deletion-cost",
       "deployment.kubernetes.io/", "deprecated.daemonset.template.generation", "kubernetes.io/config.mirror",
       "pv.kubernetes.io/", "scheduler.alpha.kubernetes.io/preferAvoidPods",
       "storage.alpha.kubernetes.io/migrated-plugins", "storageclass.beta.kubernetes.io/is-default-class",
       "storageclass.kubernetes.io/is-default-class", "volume.beta.kubernetes.io/storage-",
       "volume.kubernetes.io/"});
  Value kept;
  for (const Member& each : annotations.members()) {
    if (ranges::any_of(prefixes, [&](std::string_view prefix) { return each.key.starts_with(prefix); }))
      kept.set(each.key, each.value);
  }
  return kept;
}

/// Only the delay matters. A probe has to have a handler, so it gets one that says nothing.
Value delay_of_probe(const Value& probe) {
  if (probe["initialDelaySeconds"].integer() == 0) return {};
  Value kept = probe;
  for (const std::string_view handler : {"exec", "grpc", "httpGet"}) kept.erase(handler);
  kept.set("tcpSocket", {{"port", 1}});
  return kept;
}

Value pause_before_stop(const Value& lifecycle) {
  const Pod alone(Value{{"spec", {{"containers", Value::array({Value{{"lifecycle", lifecycle}}})}}}});
  const auto pause = std::chrono::ceil<std::chrono::seconds>(time_to_stop(alone) - time_to_stop(Pod({})));
  return pause == 0s ? Value() : Value{{"preStop", {{"sleep", {{"seconds", pause.count()}}}}}};
}

/// `None` needs a `dnsConfig`, which is dropped.
Value usual_dns_policy(const Value& /*policy*/) { return "ClusterFirst"; }

struct Step {
  std::string_view name;
  Value (*apply)(const Value& full);
};

constexpr auto steps = std::to_array<Step>({{"annotations", known_annotations},
                                            {"dnsPolicy", usual_dns_policy},
                                            {"lifecycle", pause_before_stop},
                                            {"probe", delay_of_probe}});

/// A simulated pod runs for as long as its command sleeps. Without the command, an annotation has to say so.
void keep_run_time(const Pod& full, Value& trimmed) {
  Value bare = full.json;
  bare.set("spec", trimmed["spec"]);
  const auto length = time_to_exit(full);
  if (length == time_to_exit(Pod(bare))) return;
  trimmed.edit("metadata")
      .edit("annotations")
      .set(pod_annotation::run_for, format_duration(length.value_or(24h * 365 * 100)));
}

bool may_end(const Value& pod) {
  return contains(std::array<std::string_view, 2>{"Never", "OnFailure"}, pod["spec"]["restartPolicy"].text());
}

}  // namespace

Value Trimmer::trim(Value document) {
  const bool is_from_cluster = document["metadata"].has("uid");
  std::vector<Problem> warnings;
  const auto [kind, full] =
      decode(std::move(document), {is_from_cluster ? Unknown::Warn : Unknown::Refuse, true}, warnings);
  const std::string& kind_name = full["kind"].text();
  if (!kind) return is_unmodelled(kind_name) ? cut(full, shapes()[".unmodelled"]) : Value();
  Value trimmed = cut(full, shapes()[kind_name]);
  if (kind == Kind::Pod && may_end(full)) {
    // What a real kubelet has started never ends here, and the annotation would make it.
    const Pod pod(full);
    if (!is_from_cluster || pod.node_name.empty() || pod.runtime == Runtime::Simulated)
      keep_run_time(pod, trimmed);
  }
  if (kind == Kind::PersistentVolume) {
    // A volume has to have a source, even if its own was dropped.
    const auto is_source = [](const Member& each) {
      return each.value.is_map() && each.key != "capacity" && each.key != "claimRef" &&
             each.key != "nodeAffinity";
    };
    if (ranges::none_of(trimmed["spec"].members(), is_source))
      trimmed.edit("spec").set("hostPath", {{"path", "/trimmed"}, {"type", ""}});
  }
  return trimmed;
}

Value Trimmer::cut(const Value& value, const Value& shape) {
  if (shape.text() == "template") return cut_template(value);
  if (shape.text() == "volumes") {
    Value volumes = cut(value, shapes()[".volume"]);
    std::erase_if(volumes.edit_items(), [](const Value& volume) { return volume.members().size() < 2; });
    return unless_empty(volumes);
  }
  if (shape.is_text())
    return ranges::find_if(steps, [&](const Step& step) { return step.name == shape.text(); })->apply(value);
  if (!shape.is_map()) return shape.boolean() ? value : Value();
  if (value.is_array())
    return Value::array(map_to(value.items(), [&](const Value& item) { return cut(item, shape); }));
  std::vector<Member> kept;
  for (const auto& [key, member] : value.members()) {
    if (member.is_null()) continue;
    if (Value part = cut(member, shape.has(key) ? shape[key] : shape["*"]); !part.is_null())
      kept.emplace_back(key, std::move(part));
  }
  return Value::map(std::move(kept));
}

/// Equal templates stay equal, so no rollout starts. Those that differed only in what is dropped are
/// numbered, so a rollout that is under way goes on. A hash in place of the number could give a secret away.
Value Trimmer::cut_template(Value full) {
  const Value directive = full["$patch"];
  full.erase("$patch");
  Value trimmed = cut(full, shapes()[".template"]);
  if (may_end(full)) {
    Value pod = full;
    pod.edit("metadata").set("ownerReferences", Value::array({Value{{"controller", true}, {"kind", "Job"}}}));
    keep_run_time(Pod(pod), trimmed);
  }
  std::vector<std::string>& variants = variants_[template_hash(trimmed)];
  const std::string hash = template_hash(full);
  if (!contains(variants, hash)) variants.push_back(hash);
  if (const auto number = std::find(variants.begin(), variants.end(), hash) - variants.begin(); number > 0)
    trimmed.edit("metadata").edit("annotations").set(variant_annotation, std::to_string(number));
  if (directive.is_text()) trimmed.set("$patch", "replace");
  return trimmed;
}

}  // namespace berth
