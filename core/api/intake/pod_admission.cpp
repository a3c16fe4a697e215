#include "api/intake/pod_admission.hpp"

#include <fmt/core.h>

#include "api/intake/admission.hpp"
#include "api/intake/editing.hpp"
#include "api/resources.hpp"
#include "api/taints.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

[[noreturn]] void forbid(const Value& spec, std::string_view field, std::string cause,
                         std::string mend = {}) {
  throw Error(Problem{fmt::format("spec.{}", field), std::move(cause), std::move(mend), spec[field].line()},
              Error::Reason::Forbidden);
}

std::string mend_for_missing(Kind kind, const std::string& name, const ObjectSet& cluster) {
  const auto meant =
      closest(name, map_to(cluster.list(kind), [](const ObjectPtr& each) { return each->name; }));
  return meant ? fmt::format("did you mean {}?", *meant) : fmt::format("add the {} too", info(kind).name);
}

/// The class that a pod names, or else the lowest that is a global default. Null if there is neither.
Value priority_class_for(const Value& spec, const ObjectSet& cluster) {
  const std::string& name = spec["priorityClassName"].text();
  if (name.empty()) {
    Value lowest;
    for (const ObjectPtr& each : cluster.list(Kind::PriorityClass)) {
      if (!each->json["globalDefault"].boolean()) continue;
      if (lowest.is_null() || each->json["value"].integer() < lowest["value"].integer()) lowest = each->json;
    }
    return lowest;
  }
  if (const ObjectPtr found = cluster.find(Kind::PriorityClass, "", name)) return found->json;
  for (const Value& built_in : system_priority_classes()) {
    if (built_in["metadata"]["name"].text() == name) return built_in;
  }
  forbid(spec, "priorityClassName", fmt::format("no PriorityClass with name {} was found", name),
         mend_for_missing(Kind::PriorityClass, name, cluster));
}

void resolve_priority(Value& spec, const ObjectSet& cluster) {
  static const Value usual_policy = "PreemptLowerPriority";
  const Value priority_class = priority_class_for(spec, cluster);
  const std::int64_t priority = priority_class["value"].integer();
  const Value& policy =
      priority_class.has("preemptionPolicy") ? priority_class["preemptionPolicy"] : usual_policy;
  const auto refuse = [&](std::string_view field, std::string_view what, const auto& given,
                          const auto& computed) {
    forbid(
        spec, field,
        fmt::format("the {} ({}) must not be provided in pod spec; priority admission controller computed {} "
                    "from the given PriorityClass name",
                    what, given, computed),
        "set it in a PriorityClass, and name that in priorityClassName");
  };
  if (spec["priority"].integer(priority) != priority) {
    refuse("priority", "integer value of priority", spec["priority"].integer(), priority);
  }
  if (spec.has("preemptionPolicy") && spec["preemptionPolicy"] != policy) {
    refuse("preemptionPolicy", "string value of PreemptionPolicy", spec["preemptionPolicy"].text(),
           policy.text());
  }
  spec.set("priority", priority);
  spec.set("preemptionPolicy", policy);
  if (spec["priorityClassName"].empty() && !priority_class.is_null()) {
    spec.set("priorityClassName", priority_class["metadata"]["name"]);
  }
}

/// Whether `wide` tolerates all that `narrow` does, for at least as long.
bool covers(const Value& wide, const Value& narrow) {
  if (wide == narrow) return true;
  const bool exists = wide["operator"].text() == "Exists";
  if (wide["key"].text() != narrow["key"].text() && !(wide["key"].empty() && exists)) return false;
  if (!wide["effect"].empty() && wide["effect"] != narrow["effect"]) return false;
  if (wide["effect"].text() == "NoExecute" && wide.has("tolerationSeconds") &&
      (!narrow.has("tolerationSeconds") ||
       narrow["tolerationSeconds"].integer() > wide["tolerationSeconds"].integer())) {
    return false;
  }
  return exists || (narrow["operator"].text() == "Equal" && wide["value"].text() == narrow["value"].text());
}

void merge_tolerations(Value& spec, const Value& more) {
  std::vector<Value> all(spec["tolerations"].items().begin(), spec["tolerations"].items().end());
  append(all, more.items());
  std::vector<Value> kept;
  for (auto each = all.begin(); each != all.end(); ++each) {
    const auto covers_it = [&](const Value& other) { return covers(other, *each); };
    const auto is_wider = [&](const Value& other) { return other != *each && covers(other, *each); };
    if (ranges::none_of(kept, covers_it) && std::none_of(each + 1, all.end(), is_wider))
      kept.push_back(*each);
  }
  if (!kept.empty()) spec.edit("tolerations").edit_items() = std::move(kept);
}

void apply_overhead(Value& spec, const Value& overhead) {
  if (overhead.empty()) {
    if (spec["overhead"].empty()) return;
    forbid(spec, "overhead",
           "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead");
  }
  if (!spec["overhead"].empty() && ResourceList(spec["overhead"]) != ResourceList(overhead)) {
    forbid(spec, "overhead", "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead");
  }
  spec.set("overhead", overhead);
}

void apply_runtime_class(Value& spec, const ObjectSet& cluster) {
  const std::string name = spec["runtimeClassName"].text();
  if (name.empty()) return apply_overhead(spec, {});
  const ObjectPtr runtime = cluster.find(Kind::RuntimeClass, "", name);
  if (!runtime) {
    forbid(spec, "runtimeClassName", fmt::format("pod rejected: RuntimeClass \"{}\" not found", name),
           mend_for_missing(Kind::RuntimeClass, name, cluster));
  }
  apply_overhead(spec, runtime->json["overhead"]["podFixed"]);
  const Value& scheduling = runtime->json["scheduling"];
  if (scheduling.is_null()) return;
  for (const auto& [key, value] : scheduling["nodeSelector"].members()) {
    if (const Value& own = spec["nodeSelector"][key]; !own.is_null() && own != value) {
      forbid(
          spec, "nodeSelector",
          fmt::format(
              "conflict: runtimeClass.scheduling.nodeSelector[{0}] = {1}; pod.spec.nodeSelector[{0}] = {2}",
              key, value.text(), own.text()));
    }
    spec.edit("nodeSelector").set(key, value);
  }
  merge_tolerations(spec, scheduling["tolerations"]);
}

void merge_label_keys_into(Value& term, const Labels& labels) {
  if (!term.has("labelSelector")) return;
  for (const auto& [field, op] : {std::pair{"matchLabelKeys", "In"}, {"mismatchLabelKeys", "NotIn"}}) {
    const Value keys = term[field];
    for (const Value& key : keys.items()) {
      const Value* value = labels.find(key.text());
      if (!value) continue;
      term.edit("labelSelector")
          .edit("matchExpressions")
          .push({{"key", key}, {"operator", op}, {"values", Value::array({*value})}});
    }
  }
}

bool has_label_keys(const Value& part) {
  const auto is_or_has = [](const Member& member) {
    return member.key == "matchLabelKeys" || member.key == "mismatchLabelKeys" ||
           has_label_keys(member.value);
  };
  return ranges::any_of(part.members(), is_or_has) || ranges::any_of(part.items(), has_label_keys);
}

void drop_label_keys(Value& part) {
  // An edit would copy what the pod shares with its replicas.
  if (!has_label_keys(part)) return;
  part.erase("matchLabelKeys");
  part.erase("mismatchLabelKeys");
  for (Member& member : part.edit_members()) drop_label_keys(member.value);
  if (!part.is_array()) return;
  for (Value& item : part.edit_items()) drop_label_keys(item);
}

}  // namespace

void add_default_tolerations(Value& spec) {
  const auto for_five_minutes = [](std::string_view key) {
    return Value{{"effect", "NoExecute"}, {"key", key}, {"operator", "Exists"}, {"tolerationSeconds", 300}};
  };
  static const Value defaults =
      Value::array({for_five_minutes(system_taint::not_ready), for_five_minutes(system_taint::unreachable)});
  const Value own = spec["tolerations"];
  if (own.empty()) return spec.set("tolerations", defaults);
  for (const Value& wanted : defaults.items()) {
    // Kubernetes looks at neither the operator nor the value.
    const auto settles_it = [&](const Value& toleration) {
      return (toleration["key"].empty() || toleration["key"] == wanted["key"]) &&
             (toleration["effect"].empty() || toleration["effect"] == wanted["effect"]);
    };
    if (ranges::none_of(own.items(), settles_it)) spec.edit("tolerations").push(wanted);
  }
}

void mutate_pod(Value& pod, const ObjectSet& cluster) {
  apply_limit_range_defaults(pod, cluster);
  Value& spec = pod.edit("spec");
  resolve_priority(spec, cluster);
  add_default_tolerations(spec);
  apply_runtime_class(spec, cluster);
}

void forget_label_keys(Value& spec) {
  for (const std::string_view rules : {"affinity", "topologySpreadConstraints"}) {
    if (spec.has(rules)) drop_label_keys(spec.edit(rules));
  }
}

void merge_label_keys(Value& pod) {
  const Labels labels = pod["metadata"]["labels"];
  const auto merge = [&](Value& term) { merge_label_keys_into(term, labels); };
  const auto merge_terms = [&](Value& rules) {
    update_each(rules, "requiredDuringSchedulingIgnoredDuringExecution", merge);
    update_each(rules, "requiredDuringSchedulingRequiredDuringExecution", merge);
    update_each(rules, "preferredDuringSchedulingIgnoredDuringExecution",
                [&](Value& weighted) { update(weighted, "podAffinityTerm", merge); });
  };
  Value& spec = pod.edit("spec");
  update_each(spec, "topologySpreadConstraints", merge);
  update(spec, "affinity", [&](Value& affinity) {
    update(affinity, "podAffinity", merge_terms);
    update(affinity, "podAntiAffinity", merge_terms);
  });
}

}  // namespace berth
