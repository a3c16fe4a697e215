#include "api/loader.hpp"

#include <fmt/core.h>

#include "api/generated_name.hpp"
#include "api/hash.hpp"
#include "api/intake/admission.hpp"
#include "api/intake/decode.hpp"
#include "api/intake/defaults.hpp"
#include "api/intake/editing.hpp"
#include "api/limits.hpp"
#include "api/lists.hpp"
#include "api/manifest/reader.hpp"
#include "api/manifest/slips.hpp"
#include "api/text.hpp"
#include "api/workload.hpp"

namespace berth {
namespace {

constexpr std::int64_t most_warnings = 50;

std::string key_of(Kind kind, std::string_view ns, std::string_view name) {
  return fmt::format("{}/{}/{}", static_cast<int>(kind), ns, name);
}

std::string key_of(Kind kind, const Value& object) {
  return key_of(kind, object["metadata"]["namespace"].text(), object["metadata"]["name"].text());
}

/// Only an API server gives an object a uid.
bool is_from_cluster(const Value& object) { return !object["metadata"]["uid"].text().empty(); }

/// A dump is not validated, but it may have been edited, and the controllers count by these numbers.
void refuse_negative_counts(Kind kind, const Value& workload) {
  for (const auto& [key, number] : workload["spec"].members()) {
    // Kubernetes lets this one through.
    if (number.integer() >= 0 || (kind == Kind::StatefulSet && key == "revisionHistoryLimit")) continue;
    throw Error(Problem{.path = "spec." + key,
                        .cause = fmt::format("Invalid value: {}: must be greater than or equal to 0",
                                             number.integer()),
                        .line = number.line()},
                Error::Reason::Invalid);
  }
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

std::string counts_in(const std::map<std::string, std::int64_t>& counts) {
  return join_some(
      map_to(counts, [](const auto& each) { return fmt::format("{} {}", each.second, each.first); }), 8);
}

}  // namespace

const Origin* Loaded::origin(const Object& object) const {
  const auto found = index_.find(key_of(object.kind, object.ns, object.name));
  return found == index_.end() ? nullptr : &origins[found->second];
}

std::string Loaded::place(const Object& object) const {
  const Origin* found = origin(object);
  return found ? fmt::format("{}:{}", files[found->file], found->line) : "";
}

void Loader::add(const std::string& file_name, std::string_view text,
                 const std::function<void(int)>& reached) {
  loaded_.files.push_back(file_name);
  std::vector<Problem> warnings;
  const auto take = [&](Value document) {
    if (reached) reached(document.line());
    add_document(std::move(document));
  };
  try {
    read_documents(text, take, &warnings);
  } catch (Error& error) {
    error.file = file_name;
    throw;
  }
  // A failed export leaves such a file.
  if (trim(text).empty()) loaded_.notes.push_back(file_name + " is empty.");
  for (const Problem& warning : warnings) note(warning, "");
}

void Loader::add_document(Value document) {
  const bool from_cluster = is_from_cluster(document);
  const Origin origin{static_cast<int>(loaded_.files.size()) - 1, document.line(),
                      !document["status"].empty()};
  const std::string subject = subject_of(document);
  try {
    std::vector<Problem> warnings;
    auto [kind, json] = decode(
        std::move(document),
        {from_cluster ? Unknown::Warn : Unknown::Refuse, options_.required_during_execution}, warnings);
    if (!kind) {
      ++skipped_[json["kind"].text()];
      return;
    }
    for (const Problem& warning : warnings) {
      if (from_cluster && warning.path != "apiVersion") {
        ++unknown_fields_[warning.path.substr(warning.path.rfind('.') + 1)];
      } else {
        note(warning, subject);
      }
    }
    settle_name(*kind, json);
    if (*kind == Kind::Node && json["status"]["capacity"].empty()) {
      update(json, "status", [](Value& status) { fill(status, {{"capacity", status["allocatable"]}}); });
    }
    if (from_cluster) {
      if (is_workload(*kind)) refuse_negative_counts(*kind, json);
      // A real dump has every default already. One that was trimmed by hand may lack `replicas`.
      if (*kind != Kind::Pod) apply_defaults(*kind, json);
      pool_.share(json);
    }
    keep({*kind, std::move(json)}, origin);
  } catch (Error& error) {
    error.subject = subject;
    throw;
  }
}

void Loader::settle_name(Kind kind, Value& object) {
  Value& metadata = object.edit("metadata");
  if (!info(kind).namespaced) {
    metadata.erase("namespace");
  } else if (metadata["namespace"].empty()) {
    metadata.set("namespace", options_.default_namespace);
  }
  if (!metadata["name"].empty()) return;
  const std::string prefix = metadata["generateName"].text();
  if (prefix.empty()) {
    throw Error(Problem{.path = "metadata.name",
                        .cause = "Required value: name or generateName is required",
                        .line = std::max(metadata.line(), object.line())},
                Error::Reason::Invalid);
  }
  do {
    metadata.set("name", generated_name(prefix, stable_hash(prefix, generated_names_++)));
  } while (loaded_.index_.contains(key_of(kind, object)));
}

void Loader::keep(Draft draft, Origin origin) {
  const auto [entry, is_new] = loaded_.index_.emplace(key_of(draft.kind, draft.json), drafts_.size());
  if (is_new) {
    check_count(draft.kind, ++counts_[static_cast<int>(draft.kind)], origin.line);
    drafts_.push_back(std::move(draft));
    loaded_.origins.push_back(origin);
    return;
  }
  if (drafts_[entry->second].json == draft.json) return;
  const Origin earlier = std::exchange(loaded_.origins[entry->second], origin);
  note({.cause = fmt::format("replaces the one at {}:{}", loaded_.files[earlier.file], earlier.line),
        .line = origin.line},
       subject_of(draft.json));
  drafts_[entry->second] = std::move(draft);
}

void Loader::note(const Problem& warning, const std::string& subject) {
  if (++warnings_ > most_warnings) return;
  Error placed(Problem{warning.path, warning.cause + (warning.mend.empty() ? "" : "; " + warning.mend), "",
                       warning.line});
  placed.file = loaded_.files.back();
  placed.subject = subject;
  loaded_.notes.emplace_back(placed.what());
}

void Loader::note_totals() {
  auto& notes = loaded_.notes;
  if (warnings_ > most_warnings)
    notes.push_back(count_of(warnings_ - most_warnings, "more warning") + " not shown");
  if (!unknown_fields_.empty()) {
    notes.push_back("ignored fields that Kubernetes 1.34 does not have: " + counts_in(unknown_fields_));
  }
  std::map<std::string, std::int64_t> harmless;
  std::map<std::string, std::int64_t> unmodelled;
  for (const auto& each : skipped_) (is_unmodelled(each.first) ? unmodelled : harmless).insert(each);
  if (!harmless.empty())
    notes.push_back("skipped kinds that do not affect scheduling: " + counts_in(harmless));
  if (!unmodelled.empty()) {
    notes.push_back("skipped kinds that can affect scheduling, but that Berth does not model: " +
                    counts_in(unmodelled));
  }
}

/// A snapshot states how things are, so it keeps what the API server would clear from a new object.
Value Loader::admit(Draft draft, Origin origin) const {
  if (is_from_cluster(draft.json)) return std::move(draft.json);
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

Loaded Loader::finish() && {
  loaded_.order.resize(drafts_.size());
  std::unordered_map<std::uint64_t, const Object*> last_pod_like;
  for (const KindInfo& kind : all_kinds()) {
    for (std::size_t at = 0; at < drafts_.size(); ++at) {
      if (drafts_[at].kind != kind.kind) continue;
      Value json = admit(std::move(drafts_[at]), loaded_.origins[at]);
      const Object** alike = kind.kind == Kind::Pod ? &last_pod_like[likeness_of(json)] : nullptr;
      const ObjectPtr& object = loaded_.order[at] =
          make_object(kind.kind, std::move(json), alike ? *alike : nullptr);
      if (alike) *alike = object.get();
      loaded_.objects.put(object);
      if (const auto time = newest_time_in(*object))
        loaded_.newest = std::max(*time, loaded_.newest.value_or(*time));
    }
  }
  note_totals();
  return std::move(loaded_);
}

}  // namespace berth
