#include "cluster/dumps/trim.hpp"

#include <fmt/core.h>

#include "api/autoscaler_signs.hpp"
#include "api/custom_workloads.hpp"
#include "api/intake/decode.hpp"
#include "api/intake/pod_security.hpp"
#include "api/storage.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "controllers/plans/pod_template.hpp"
#include "node/pod_plan.hpp"
#include "node/pod_status.hpp"

namespace berth {
namespace {

constexpr std::string_view variant_annotation = "berth/variant";

/// The shared parts, and under the name of each built-in kind its own shape.
const Value& shapes() {
  static const Value parsed = [] {
    std::string text =
#include "cluster/dumps/trim_shapes.inc"
        ;
    for (const KindInfo& kind : built_in_kinds())
      text += fmt::format("{}: {{<<: *object, {}}}\n", kind.name, kind.snapshot);
    return parse_yaml(text);
  }();
  return parsed;
}

Value known_annotations(const Value& annotations) {
  constexpr auto keys =
      std::to_array<std::string_view>({"batch.kubernetes.io/job-completion-index",
                                       "batch.kubernetes.io/job-index-failure-count",
                                       "cluster-autoscaler.kubernetes.io/safe-to-evict",
                                       "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes",
                                       "cluster-autoscaler.kubernetes.io/scale-down-disabled",
                                       "cluster.x-k8s.io/owner-name",
                                       "helm.sh/resource-policy",
                                       "karpenter.sh/do-not-disrupt",
                                       "meta.helm.sh/release-name",
                                       "meta.helm.sh/release-namespace",
                                       "controller.kubernetes.io/pod-deletion-cost",
                                       "deployment.kubernetes.io/desired-replicas",
                                       "deployment.kubernetes.io/max-replicas",
                                       "deployment.kubernetes.io/revision",
                                       "deployment.kubernetes.io/revision-history",
                                       "deprecated.daemonset.template.generation",
                                       "pv.kubernetes.io/bind-completed",
                                       "pv.kubernetes.io/bound-by-controller",
                                       "pv.kubernetes.io/migrated-to",
                                       "pv.kubernetes.io/provisioned-by",
                                       "scheduler.alpha.kubernetes.io/preferAvoidPods",
                                       "storage.alpha.kubernetes.io/migrated-plugins",
                                       "storageclass.beta.kubernetes.io/is-default-class",
                                       "storageclass.kubernetes.io/is-default-class",
                                       "volume.beta.kubernetes.io/storage-class",
                                       "volume.kubernetes.io/selected-node"});
  Value kept;
  for (const auto& [key, value] : annotations.members()) {
    if (contains(keys, key) || key.starts_with("berth/")) kept.set(key, value);
    // Its value is a hash of the whole pod.
    if (key == "kubernetes.io/config.mirror") kept.set(key, "true");
  }
  return kept;
}

Value only_if_headless(const Value& cluster_ip) { return cluster_ip.text() == "None" ? cluster_ip : Value(); }

/// It tells only whether Berth simulates the container.
Value only_if_simulated(const Value& container_id) {
  return container_id.text().starts_with(simulated_runtime) ? Value(simulated_runtime) : Value();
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

Value usual_message_path(const Value& /*path*/) { return "/dev/termination-log"; }

struct Step {
  std::string_view name;
  Value (*apply)(const Value& full);
};

constexpr auto steps = std::to_array<Step>({{"annotations", known_annotations},
                                            {"clusterIP", only_if_headless},
                                            {"containerID", only_if_simulated},
                                            {"dnsPolicy", usual_dns_policy},
                                            {"lifecycle", pause_before_stop},
                                            {"probe", delay_of_probe},
                                            {"terminationMessagePath", usual_message_path}});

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

/// Without its security contexts, an annotation has to say which Pod Security level a pod meets.
void keep_security_level(const Value& full, Value& trimmed) {
  const SecurityLevel level = security_level_of(full);
  if (level != security_level_of(trimmed))
    trimmed.edit("metadata").edit("annotations").set(security_level_annotation, name_of(level));
}

bool may_end(const Value& pod) {
  return contains(std::array<std::string_view, 2>{"Never", "OnFailure"}, pod["spec"]["restartPolicy"].text());
}

}  // namespace

std::vector<Value> gap_items(const Gaps& gaps) {
  std::vector<Value> items;
  for (const Gap& gap : gaps) {
    if (gap.reason != Gap::Reason::UnknownKind) items.push_back(gap.object());
  }
  return items;
}

Value Trimmer::trim(const Document& document) {
  const Kind kind = document.kind;
  const Value& full = document.json;
  const bool is_status = kind == Kind::ConfigMap && is_autoscaler_status(full);
  const bool is_of_use = is_status || (kind != Kind::Event && info(kind).bearing != Bearing::Harmless);
  if (document.is_patch || !is_of_use) return {};
  Value trimmed = cut(full, shapes()[kind.is_built_in() ? info(kind).name : ".object"]);
  if (is_custom_workload(kind) && !is_from_cluster(full)) trimmed.set("spec", cut_custom_spec(full["spec"]));
  if (is_status) trimmed.set("data", trimmed_status(full));
  if (kind == Kind::Deployment && is_cluster_autoscaler(full))
    trimmed.edit("metadata")
        .edit("annotations")
        .set(autoscaler_flags_annotation, join(autoscaler_flags_of(full), " "));
  if (kind == Kind::Pod) keep_security_level(full, trimmed);
  if (kind == Kind::Pod && may_end(full)) {
    // What a real kubelet has started never ends here, and the annotation would make it.
    const Pod pod(full);
    if (!is_from_cluster(full) || pod.node_name.empty() || pod.runtime == Runtime::Simulated)
      keep_run_time(pod, trimmed);
  }
  if (kind == Kind::PersistentVolume) {
    // A volume has to have a source, even if its own was dropped.
    const auto is_source = [](const Member& each) {
      return each.value.is_map() && each.key != "capacity" && each.key != "claimRef" &&
             each.key != "nodeAffinity";
    };
    if (ranges::none_of(trimmed["spec"].members(), is_source))
      trimmed.edit("spec").set("hostPath", {{"path", trimmed_volume_path}, {"type", ""}});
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
  if (shape.text().starts_with("token")) return tokenised(value, shape.text());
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

/// It keeps the templates, the numbers, and the few texts that a stand-in is made from.
Value Trimmer::cut_custom_spec(const Value& part) {
  constexpr auto texts = std::to_array<std::string_view>(
      {"groupName", "maxSurge", "maxUnavailable", "name", "podManagementPolicy", "serviceName"});
  if (part["spec"]["containers"].is_array()) return cut_template(part);
  if (part.is_array())
    return Value::array(map_to(part.items(), [&](const Value& item) { return cut_custom_spec(item); }));
  if (!part.is_map()) return part.is_integer() ? part : Value();
  std::vector<Member> kept;
  for (const auto& [key, member] : part.members()) {
    Value value = contains(texts, key) && member.is_text() ? member : cut_custom_spec(member);
    if (key == "selector") value = cut(member, shapes()[".selector"]);
    if (key == "volumeClaimTemplates") value = cut(member, shapes()[".workloadSpec"][key]);
    if (!value.is_null()) kept.emplace_back(key, std::move(value));
  }
  return Value::map(std::move(kept));
}

/// Equal texts get equal tokens, in the form that the field has to have.
Value Trimmer::tokenised(const Value& value, std::string_view form) {
  if (value.is_array())
    return Value::array(map_to(value.items(), [&](const Value& item) { return tokenised(item, form); }));
  const bool is_same_everywhere = value.text() == "0.0.0.0" || value.text() == "127.0.0.1";
  if (value.empty() || is_same_everywhere || value.text() == trimmed_volume_path) return value;
  const std::size_t number = tokens_.try_emplace(value.text(), tokens_.size() + 1).first->second;
  // No network uses 240.0.0.0/4.
  if (form == "tokenAddress")
    return fmt::format("240.{}.{}.{}", number >> 16U, (number >> 8U) & 0xffU, number & 0xffU);
  return fmt::format("{}token-{}", form == "tokenPath" ? "/" : "", number);
}

/// Equal templates stay equal, so no rollout starts. Those that differed only in what is dropped are
/// numbered, so a rollout that is under way goes on. A hash in place of the number could give a secret away.
Value Trimmer::cut_template(Value full) {
  const Value directive = full["$patch"];
  full.erase("$patch");
  Value trimmed = cut(full, shapes()[".template"]);
  keep_security_level(full, trimmed);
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
