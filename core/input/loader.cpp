#include "input/loader.hpp"

#include <fmt/core.h>

#include "api/custom_resources.hpp"
#include "api/generated_name.hpp"
#include "api/intake/admission.hpp"
#include "api/intake/decode.hpp"
#include "api/intake/defaults.hpp"
#include "api/intake/editing.hpp"
#include "api/patching/patch.hpp"
#include "api/workload.hpp"
#include "base/hash.hpp"
#include "base/limits.hpp"
#include "base/lists.hpp"
#include "base/parsing/slips.hpp"
#include "base/text.hpp"
#include "input/dump_checks.hpp"
#include "input/rollout_history.hpp"

namespace berth {
namespace {

Key identity_of(Kind kind, const Value& object) {
  return {kind, object["metadata"]["namespace"].text(), object["metadata"]["name"].text()};
}

std::string key_of(Kind kind, const Value& object) {
  const Value& metadata = object["metadata"];
  return fmt::format("{}.{}/{}/{}", info(kind).name, info(kind).group(), metadata["namespace"].text(),
                     metadata["name"].text());
}

bool sorts_before(const Object& object, Kind kind, std::string_view ns, std::string_view name) {
  if (object.kind != kind) return object.kind < kind;
  const int order = object.ns.compare(ns);
  return order != 0 ? order < 0 : object.name.compare(name) < 0;
}

void check_count(Kind kind, std::int64_t count, int line) {
  const std::int64_t most = kind == Kind::Node ? limits::nodes : limits::pods;
  if ((kind != Kind::Node && kind != Kind::Pod) || count <= most) return;
  throw Error(
      Problem{.cause = fmt::format("more than the limit of {} {}", most, info(kind).plural), .line = line},
      Error::Reason::RequestEntityTooLarge);
}

/// A uid's shape, for the selector of a Job that has none.
std::string stand_in_uid(std::string_view key) {
  std::string uid = fmt::format("{:016x}{:016x}", stable_hash(key), stable_hash(key, 1));
  for (const std::size_t dash : {8, 13, 18, 23}) uid.insert(dash, "-");
  return uid;
}

std::optional<Time> newest_time_in(const Object& object) {
  if (!is_modelled(object.kind)) return std::nullopt;
  std::optional<Time> newest = object.created;
  const auto consider = [&](const Value& text) {
    const auto time = parse_time(text.text());
    if (time && (!newest || *time > *newest)) newest = time;
  };
  if (object.kind == Kind::Lease) consider(object.json["spec"]["renewTime"]);
  if (object.kind == Kind::Node) {
    for (const Value& condition : object.json["status"]["conditions"].items())
      consider(condition["lastHeartbeatTime"]);
  }
  return newest;
}

/// Equal for pods that are likely to ask the same: those of one owner, or else of one set of labels.
std::uint64_t likeness_of(const Value& pod) {
  const Value& metadata = pod["metadata"];
  std::uint64_t hash = stable_hash(metadata["namespace"].text());
  if (const auto owners = metadata["ownerReferences"].items(); !owners.empty()) {
    return stable_hash(owners.front()["name"].text(), hash);
  }
  for (const Member& label : metadata["labels"].members()) hash = stable_hash(label.value.text(), hash);
  return hash;
}

/// The last step of a file's folder: "prod" for "apps/web/prod/web.yaml".
std::string overlay_name(const std::string& file) {
  const std::vector<std::string> steps = split(file, "/");
  return steps.size() > 1 ? steps[steps.size() - 2] : "";
}

}  // namespace

std::optional<std::size_t> Loaded::position_of(Kind kind, std::string_view ns, std::string_view name) const {
  if (!objects.find(kind, ns, name)) return std::nullopt;
  return *std::partition_point(by_name_.begin(), by_name_.end(),
                               [&](std::size_t at) { return sorts_before(*order[at], kind, ns, name); });
}

const Origin* Loaded::origin(const Object& object) const {
  const auto at = position_of(object.kind, object.ns, object.name);
  return at ? &origins[*at] : nullptr;
}

std::string Loaded::place(const Object& object) const {
  const Origin* found = origin(object);
  return found ? fmt::format("{}:{}", files[found->file], found->line) : "";
}

Loaded Loaded::with(std::span<const Variant> overlay) const {
  Loaded changed = *this;
  for (const auto& [object, written] : overlay) {
    const std::size_t at = position_of(object->kind, object->ns, object->name).value();
    changed.objects.put(object);
    changed.order[at] = object;
    changed.origins[at] = written;
  }
  return changed;
}

Loader::Loader(ReadOptions options, VersionChoice choice)
    : choice_(choice), skips_history_(options.skips_history) {
  loaded_.features = options.features;
  options.features = options.features.with_every_gate();
  reader_ = InputReader(std::move(options));
}

void Loader::add(const std::string& file_name, std::string_view text,
                 const std::function<void(int)>& reached) {
  loaded_.files.push_back(file_name);
  reader_.read(file_name, text, [&](Document document) {
    if (reached) reached(document.json.line());
    take(std::move(document));
  });
}

void Loader::add(std::span<const TextFile> files) {
  reader_.read(files, [&](Document document) { take(std::move(document)); });
}

void Loader::take(Document document) {
  Value& json = document.json;
  const Kind kind = document.kind;
  if (document.is_patch && !is_modelled(kind)) return;
  // A tool's own settings may look like an object, but have no name.
  if (!is_modelled(kind) && json["metadata"]["name"].empty() && json["metadata"]["generateName"].empty())
    return;
  if (loaded_.files.empty() || loaded_.files.back() != document.file) loaded_.files.push_back(document.file);
  const Origin origin{static_cast<int>(loaded_.files.size()) - 1, json.line(), !json["status"].empty(),
                      document.is_patch};
  if (document.is_patch) return variants_.push_back({kind, std::move(json), origin});

  settle_name(kind, json);
  if (kind == Kind::Node && json["status"]["capacity"].empty())
    update(json, "status", [](Value& status) { fill(status, {{"capacity", status["allocatable"]}}); });
  if (is_from_cluster(json)) {
    // A real dump has every default already. One that was trimmed by hand may lack `replicas`.
    if (kind != Kind::Pod) apply_defaults(kind, json);
    if (is_workload(kind)) check_dumped_workload(kind, json);
    pool_.share(json);
  }
  keep({kind, std::move(json), origin, document.gates});
}

void Loader::settle_name(Kind kind, Value& object) {
  if (!object["metadata"]["name"].empty()) return;
  Value& metadata = object.edit("metadata");
  const std::string prefix = metadata["generateName"].text();
  if (prefix.empty()) {
    throw Error(Problem{.path = "metadata.name",
                        .cause = "Required value: name or generateName is required",
                        .line = std::max(metadata.line(), object.line())},
                Error::Reason::Invalid);
  }
  do {
    metadata.set("name", generated_name(prefix, stable_hash(prefix, generated_names_++)));
  } while (index_.contains(key_of(kind, object)));
}

void Loader::keep(Draft draft) {
  const auto [entry, is_new] = index_.emplace(key_of(draft.kind, draft.json), drafts_.size());
  if (!is_new) return replace(drafts_[entry->second], std::move(draft));
  check_count(draft.kind, ++counts_[draft.kind], draft.origin.line);
  drafts_.push_back(std::move(draft));
}

void Loader::replace(Draft& kept, Draft draft) {
  if (kept.json == draft.json) return;
  if (!is_modelled(kept.kind)) {
    if (is_from_cluster(kept.json) &&
        pod_templates_in(kept.json["spec"]) != pod_templates_in(draft.json["spec"])) {
      loaded_.gaps.add({Gap::Reason::UnknownWorkload,
                        Gap::Could::Harm,
                        "A manifest changes the pod template of a custom resource in the dump.",
                        "Ask `berth what-if apply` about that manifest.",
                        {Object(draft.kind, draft.json).title()}});
    }
    kept = std::move(draft);
    return;
  }
  const Origin& earlier = kept.origin;
  reader_.warn({.cause = fmt::format("replaces the one at {}:{}", loaded_.files[earlier.file], earlier.line),
                .line = draft.origin.line},
               loaded_.files.back(), subject_of(draft.json));
  if (!is_from_cluster(kept.json)) {
    variants_.push_back(std::move(kept));
  } else if (is_workload(kept.kind) && !is_from_cluster(draft.json)) {
    loaded_.dumped_templates[identity_of(kept.kind, kept.json)] = kept.json["spec"]["template"];
  }
  kept = std::move(draft);
}

/// Absent, with a warning, where the patch has no object in the files, or cannot be applied by itself.
std::optional<Loader::Draft> Loader::patched(const Draft& patch) {
  Problem failure{.cause = "this patch was passed over, since its object is not in the files",
                  .line = patch.origin.line};
  const Key name = identity_of(patch.kind, patch.json);
  if (const auto base = loaded_.position_of(name.kind, name.ns, name.name)) {
    try {
      std::vector<Problem> warnings;
      Value json = strategic_merge_patch(patch.kind, drafts_[*base].json, patch.json);
      Draft whole{patch.kind, decode(std::move(json), {.features = loaded_.features}, warnings).json,
                  patch.origin};
      admit(whole);
      return whole;
    } catch (const Error& error) {
      failure.cause = "this patch was passed over: " + error.problems.front().cause;
    }
  }
  reader_.warn(failure, loaded_.files[patch.origin.file], subject_of(patch.json));
  return std::nullopt;
}

/// Folders of one name, such as every app's `prod`, are one overlay. A second version in it starts another.
void Loader::gather_overlays() {
  std::map<std::pair<std::string, std::string>, int> versions;
  std::map<std::pair<std::string, int>, std::vector<Variant>> overlays;
  for (const Draft& variant : variants_) {
    const std::optional<Draft> whole = variant.origin.is_patch ? patched(variant) : variant;
    if (!whole) continue;
    const std::string name = overlay_name(loaded_.files[variant.origin.file]);
    const int version = versions[{name, key_of(variant.kind, variant.json)}]++;
    overlays[{name, version}].push_back({make_object(variant.kind, admit(*whole)), variant.origin});
  }
  for (auto& entry : overlays) loaded_.overlays.push_back(std::move(entry.second));
}

/// The files state how things are, so an object keeps what the API server would clear from a new object.
Value Loader::admit(Draft draft) const {
  const Origin& origin = draft.origin;
  if (is_from_cluster(draft.json)) return std::move(draft.json);
  if (!is_checked(draft.kind)) {
    apply_defaults(draft.kind, draft.json);
    return std::move(draft.json);
  }
  const Value written = draft.json;
  if (draft.kind == Kind::Job)
    draft.json.edit("metadata").set("uid", stand_in_uid(key_of(draft.kind, written)));
  try {
    Value object = admit_create(draft.kind, std::move(draft.json), loaded_.objects);
    if (origin.had_status && draft.kind != Kind::Node) object.set("status", written["status"]);
    Value& metadata = object.edit("metadata");
    metadata.erase("uid");
    for (const auto* key : {"deletionGracePeriodSeconds", "deletionTimestamp", "generation"}) {
      if (written["metadata"].has(key)) metadata.set(key, written["metadata"][key]);
    }
    return object;
  } catch (Error& error) {
    error.file = loaded_.files[origin.file];
    error.subject = subject_of(written);
    for (Problem& problem : error.problems) {
      if (problem.line == 0) problem.line = origin.line;
      problem.mend = mend_for_lookalike(problem.cause).value_or(problem.mend);
    }
    throw;
  }
}

ChosenVersion Loader::version_so_far() const {
  std::optional<KubernetesVersion> newest_kubelet;
  for (const Draft& draft : drafts_) {
    const auto kubelet = draft.kind == Kind::Node ? kubelet_version_of(draft.json) : std::nullopt;
    if (kubelet && (!newest_kubelet || *kubelet > *newest_kubelet)) newest_kubelet = kubelet;
  }
  return choose_version(choice_, reader_.server_version(), newest_kubelet);
}

void Loader::settle_version() {
  loaded_.version = version_so_far();
  loaded_.features = loaded_.features.at(loaded_.version.version);
  if (auto gap = loaded_.version.gap()) loaded_.gaps.add(std::move(*gap));
  if (!choice_.given) heed_gates_of_dump();

  for (Draft& draft : drafts_) {
    if (loaded_.features.lacking(draft.gates).empty()) continue;
    Document document{draft.kind, std::move(draft.json), loaded_.files[draft.origin.file]};
    draft.json = reader_.reread(std::move(document), loaded_.features).json;
  }
}

/// A cluster that has written a gated field has that gate on.
void Loader::heed_gates_of_dump() {
  FeatureSet shown;
  for (const Draft& draft : drafts_) {
    if (is_from_cluster(draft.json)) shown.add(draft.gates);
  }
  for (const Feature gate : loaded_.features.lacking(shown).list()) {
    if (!is_ever_on(gate) || !loaded_.features.knows(gate)) continue;
    loaded_.features.switch_on(gate);
    loaded_.notes.push_back(
        fmt::format("The dump has fields of the feature gate {}, so that is taken to be on.", name_of(gate)));
  }
}

void Loader::drop_history() {
  RolloutHistory history;
  for (const Draft& draft : drafts_) history.note(draft.kind, draft.json);
  std::set<Key> varied;
  for (const Draft& variant : variants_) varied.insert(identity_of(variant.kind, variant.json));
  for (const auto& [key, dumped] : loaded_.dumped_templates) varied.insert(key);
  const auto has_other_versions = [&](const Draft& draft) {
    return !varied.empty() && varied.contains(identity_of(draft.kind, draft.json));
  };
  std::vector<Draft> kept;
  for (const Draft& draft : drafts_) {
    if (has_other_versions(draft) || !history.includes(draft.kind, draft.json)) kept.push_back(draft);
  }
  drafts_ = std::move(kept);
}

void Loader::admit_all() {
  loaded_.order.resize(drafts_.size());
  loaded_.origins = map_to(drafts_, &Draft::origin);
  std::unordered_map<std::uint64_t, const Object*> last_pod_like;
  for (const auto& [kind, count] : counts_) {
    for (std::size_t at = 0; at < drafts_.size(); ++at) {
      if (drafts_[at].kind != kind) continue;
      Value json = admit(drafts_[at]);
      const Object** alike = kind == Kind::Pod ? &last_pod_like[likeness_of(json)] : nullptr;
      const ObjectPtr object = make_object(drafts_[at].kind, std::move(json), alike ? *alike : nullptr);
      if (alike) *alike = object.get();
      loaded_.order[at] = object;
      loaded_.objects.put(object);
      if (const auto time = newest_time_in(*object))
        loaded_.newest = std::max(*time, loaded_.newest.value_or(*time));
    }
  }
  loaded_.by_name_ = stable_order(drafts_.size(), [&](std::size_t left, std::size_t right) {
    const Object& other = *loaded_.order[right];
    return sorts_before(*loaded_.order[left], other.kind, other.ns, other.name);
  });
}

Loaded Loader::finish() && {
  // What these two hold is of no more use, and the views can have its memory.
  index_ = decltype(index_)();
  pool_ = {};
  settle_version();
  if (skips_history_) drop_history();
  admit_all();
  gather_overlays();
  for (const auto& [key, dumped] : loaded_.dumped_templates) {
    const ObjectPtr workload = loaded_.objects.find(key.kind, key.ns, key.name);
    if (workload->json["spec"]["template"]["spec"] != dumped["spec"])
      loaded_.new_templates.push_back(workload);
  }
  append(loaded_.notes, reader_.notes());
  loaded_.gaps.add(reader_.gaps());
  loaded_.dropped_gates = reader_.dropped_gates();
  loaded_.gaps.add(gaps_of_partial_dump(loaded_.objects));
  return std::move(loaded_);
}

}  // namespace berth
