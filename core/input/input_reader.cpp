#include "input/input_reader.hpp"

#include <fmt/core.h>

#include "api/autoscaler.hpp"
#include "api/autoscaler_signs.hpp"
#include "api/custom_resources.hpp"
#include "api/custom_workloads.hpp"
#include "api/intake/editing.hpp"
#include "api/retiring_api.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "input/archive.hpp"
#include "input/newer_fields.hpp"

namespace berth {
namespace {

constexpr std::int64_t most_warnings = 50;
constexpr std::string_view server_version_kind = "BerthServerVersion";
constexpr std::string_view use_a_whole_dump = "Use the complete dump that the manual gives, or --kubeconfig.";

/// A dump may have been stripped of its uids.
bool was_written_by_a_cluster(const Value& object) {
  const Value& metadata = object["metadata"];
  return is_from_cluster(object) || !metadata["resourceVersion"].empty() ||
         !metadata["creationTimestamp"].empty();
}

/// The type of an object that states none, where one field gives it away.
Value type_by_shape(const Value& object) {
  const auto type = [](Kind kind) {
    return Value{{"apiVersion", info(kind).api_version}, {"kind", info(kind).name}};
  };
  const Value& spec = object["spec"];
  if (spec["containers"].is_array()) return type(Kind::Pod);
  if (object["status"].has("allocatable")) return type(Kind::Node);
  if (spec.has("minAvailable") || spec.has("maxUnavailable")) return type(Kind::PodDisruptionBudget);
  return {};
}

/// Go's clients leave the type out of the items that they list.
void restore_type(Value& object, std::string_view path) {
  if (!object["kind"].empty() || !was_written_by_a_cluster(object)) return;
  const Value by_shape = type_by_shape(object);
  fill(object, by_shape.is_null() ? type_named_by(path) : by_shape);
}

/// A repository also holds values files, pipelines and other tools' settings, some with a `kind` of their
/// own.
bool is_meant_as_an_object(const Value& document) {
  const Value& metadata = document["metadata"];
  if (!metadata.has("name") && !metadata.has("generateName"))
    return kind_named(document["kind"].text()) != nullptr && document.has("apiVersion");
  const auto is_api_version = [](const Member& each) { return lower_case(each.key) == "apiversion"; };
  return ranges::any_of(document.members(), is_api_version) ||
         kind_named(document["kind"].text()) != nullptr || !pod_templates_in(document).empty();
}

/// It spares the parser the files that are plainly something else, which may not even be valid.
bool mentions_an_object(std::string_view bytes) {
  std::string converted;
  const std::string_view text = as_utf8(bytes, converted);
  return text.find("metadata") != std::string_view::npos;
}

std::string say_counts(const std::map<std::string, std::int64_t>& counts) {
  return join_some(
      map_to(counts, [](const auto& each) { return fmt::format("{} {}", each.second, each.first); }), 8);
}

}  // namespace

Value server_version_item(KubernetesVersion version) {
  return {{"apiVersion", "berth/v1"},
          {"kind", server_version_kind},
          {"metadata", {{"name", "server"}}},
          {"spec", {{"version", version.text()}}}};
}

Gap unread_kind(std::string_view kind, std::string why, std::string settle, Gap::Reason reason) {
  // Without a budget, a quota or a webhook, things can only look better than they are.
  const bool only_forbids = kind == "PodDisruptionBudget" || kind == "ResourceQuota" ||
                            kind == "LimitRange" || kind == "Pod" || kind.starts_with("Validating") ||
                            kind.starts_with("CSI");
  return {.reason = reason,
          .could = only_forbids ? Gap::Could::Harm : Gap::Could::Either,
          .missing = std::move(why),
          .settle = std::move(settle),
          .kind = std::string(kind)};
}

void InputReader::read(const std::string& name, std::string_view bytes, const Take& each) {
  if (!is_archive(bytes)) return read_text({name}, bytes, each);
  std::vector<TextFile> files;
  try {
    files = unpack(name, bytes);
  } catch (Error& error) {
    error.file = name;
    throw;
  }
  if (files.empty()) files.push_back({name, ""});
  // An archive within it is not opened, so that none can hold itself.
  if (!files.front().is_found) return read_text({name}, files.front().text, each);
  read(files, each);
}

void InputReader::read(std::span<const TextFile> files, const Take& each) {
  if (files.size() == 1 && !files.front().is_found) return read(files.front().name, files.front().text, each);
  const Layout layout(files);
  for (const TextFile& file : files) {
    try {
      read_found(file, layout, each);
    } catch (Error& error) {
      error.file = file.name;
      throw;
    }
  }
}

void InputReader::read_found(const TextFile& file, const Layout& layout, const Take& each) {
  const Layout::Role role = layout.role_of(file);
  if (role == Layout::Role::Archive) {
    return gaps_.add({Gap::Reason::UnreadInput,
                      Gap::Could::Harm,
                      "An archive within a folder or an archive was not read.",
                      "Give it with an -f of its own, or leave it out.",
                      {file.name}});
  }
  if (role == Layout::Role::Template) {
    return gaps_.add({Gap::Reason::UnreadInput,
                      Gap::Could::Harm,
                      "A chart's templates were not read.",
                      "Give Berth the output of `helm template`.",
                      {file.name}});
  }
  if (role == Layout::Role::IncompleteKustomization) {
    if (options_.is_for_kubectl()) return passed_over_.push_back(file.name);
    return gaps_.add({Gap::Reason::UnreadInput,
                      Gap::Could::Harm,
                      "A kustomization brings in manifests from outside its folder, which were not read.",
                      "Give its folder with -k, or give Berth the output of `kustomize build`.",
                      {file.name}});
  }
  const Value uncollected = type_not_collected(file.name);
  if (!uncollected.is_null() && !parse_yaml(file.text).empty()) {
    const std::string& kind = uncollected["kind"].text();
    return gaps_.add(unread_kind(kind, fmt::format("The support bundle could not collect every {}.", kind),
                                 std::string(use_a_whole_dump), Gap::Reason::Forbidden));
  }
  const std::vector<TextFile> unzipped =
      is_archive(file.text) ? unpack(file.name, file.text) : std::vector<TextFile>();
  const std::string_view text = unzipped.empty() ? file.text : unzipped.front().text;
  const bool is_plainly_other = !trim(text).empty() && !mentions_an_object(text);
  if (role == Layout::Role::Other || is_plainly_other) return passed_over_.push_back(file.name);
  read_text({file.name, &layout, role == Layout::Role::Patch}, text, each);
}

void InputReader::read_text(const Source& source, std::string_view text, const Take& each) {
  std::vector<Problem> warnings;
  std::int64_t documents = 0;
  std::int64_t objects = 0;
  const auto take_document = [&](Value written) {
    ++documents;
    const std::string subject = subject_of(written);
    try {
      if (take(source, std::move(written), each)) ++objects;
    } catch (Error& error) {
      error.subject = subject;
      throw;
    }
  };
  try {
    read_documents(text, {.each = take_document,
                          .split_lists = true,
                          .splits_arrays = !options_.is_for_kubectl(),
                          .warnings = &warnings,
                          .has_logs = &has_logs_});
  } catch (Error& error) {
    error.file = source.name;
    throw;
  }
  if (documents > 0 && objects == 0) return passed_over_.push_back(source.name);
  for (const Problem& warning : warnings) warn(warning, source.name, "");
  if (!trim(text).empty()) return;
  warnings_.push_back(source.name + " is empty.");
  gaps_.add({Gap::Reason::UnreadInput,
             Gap::Could::Harm,
             "A file, a pipe or a folder is empty or a broken link, as after an export that failed.",
             "Write it again, or leave it out.",
             {source.name}});
}

bool InputReader::take(const Source& source, Value written, const Take& each) {
  if (Gap::is_object(written)) {
    gaps_.add(Gap::from_object(written));
    return true;
  }
  if (written["kind"].text() == server_version_kind) {
    server_version_ = KubernetesVersion::parse(written["spec"]["version"].text());
    return true;
  }
  restore_type(written, source.name);
  if (source.layout && !is_meant_as_an_object(written)) return false;

  Document document = decoded(source, written);
  // The decoded object is then the only owner of its parts, and is edited in place.
  written = {};
  settle_namespace(document);
  if (document.kind == Kind::PodDisruptionBudget) has_budgets_ = true;
  if (document.kind == Kind::CustomResourceDefinition)
    append(options_.defined, kinds_defined_by(document.json));
  const bool is_status = document.kind == Kind::ConfigMap && is_autoscaler_status(document.json);
  if (!is_modelled(document.kind) && !is_status) note_unmodelled(document);
  if (source.layout && is_modelled(document.kind) && !is_from_cluster(document.json))
    note_version(document, *source.layout);
  if (options_.is_at_peak && is_autoscaler(document.kind))
    document.json = Autoscaler(make_object(document.kind, document.json)).at_peak();
  // A definition tells whether a budget can count an operator's pods.
  const bool is_of_use = info(document.kind).bearing != Bearing::Harmless || is_status ||
                         document.kind == Kind::CustomResourceDefinition || retiring_api_of(document.json);
  if (options_.is_for_storing || is_of_use) each(std::move(document));
  return true;
}

/// A definition says for certain what an object alone leaves to a guess.
Kind InputReader::as_defined(Kind guessed) const {
  if (!info(guessed).is_custom_resource) return guessed;
  const auto is_it = [&](Kind each) {
    return each == guessed && info(each).api_version == info(guessed).api_version;
  };
  const auto defined = ranges::find_if(options_.defined, is_it);
  return defined == options_.defined.end() ? guessed : *defined;
}

Document InputReader::decoded(const Source& source, const Value& written) {
  if (source.is_patch) {
    const KindInfo* kind = kind_named(written["kind"].text());
    return {kind ? kind->kind : guessed_kind_of(written), written, source.name, true};
  }
  const bool is_dumped = !options_.is_for_kubectl() && was_written_by_a_cluster(written);
  const Unknown unknown = options_.unknown.value_or(is_dumped ? Unknown::Report : Unknown::Refuse);
  std::vector<Problem> warnings;
  Decoded result;
  try {
    const Kind kind = as_defined(identify(written, unknown));
    // A mistake in such an object is no reason to refuse a question about others.
    if (!is_checked(kind) && !options_.is_for_kubectl()) return {kind, written, source.name};
    result = decode(written, {unknown, options_.features}, warnings);
    result.kind = kind;
  } catch (const Error&) {
    refused_ = written;
    throw;
  }
  for (const Problem& warning : warnings) {
    // A cluster that has a gated kind may well serve its beta.
    if (is_dumped && warning.path == "apiVersion" && info(result.kind).gate) continue;
    if (!is_dumped || warning.path == "apiVersion") {
      warn(warning, source.name, subject_of(written));
      continue;
    }
    ++newer_fields_[warning.path.substr(warning.path.rfind('.') + 1)];
    Document named{result.kind, written};
    settle_namespace(named);
    if (auto gap = gap_for_newer_field(result.kind, named.json, warning)) gaps_.add(std::move(*gap));
  }
  if (!is_dumped && !options_.is_for_kubectl()) warn_of_dropped_fields(source, written, result.gates);
  const bool stays_as_written = options_.keeps_nulls && warnings.empty();
  if (stays_as_written) result.json = written;
  return {result.kind, std::move(result.json), source.name, false, result.gates};
}

Document InputReader::reread(Document document, Features features) {
  options_.features = features;
  try {
    return decoded({document.file}, document.json);
  } catch (Error& error) {
    error.file = document.file;
    error.subject = subject_of(document.json);
    throw;
  }
}

/// The API server drops them without a word.
void InputReader::warn_of_dropped_fields(const Source& source, const Value& written, FeatureSet gates) {
  for (const Feature gate : options_.features.lacking(gates).list()) {
    dropped_gates_.add(gate);
    const std::string cause = fmt::format("Kubernetes {} has {} off, and drops its fields",
                                          options_.features.version().text(), name_of(gate));
    warn({.cause = cause, .line = written.line()}, source.name, subject_of(written));
  }
}

void InputReader::settle_namespace(Document& document) const {
  const bool has_one = !document.json["metadata"]["namespace"].empty();
  const bool is_namespaced = info(document.kind).namespaced;
  if (has_one && !is_namespaced) document.json.edit("metadata").erase("namespace");
  if (!has_one && is_namespaced) document.json.edit("metadata").set("namespace", options_.ns);
}

/// The user chose the order of the files that they named, but not of those in a folder.
void InputReader::note_version(const Document& document, const Layout& layout) {
  if (document.json["metadata"]["name"].empty()) return;
  const std::string title = Object(document.kind, document.json).title();
  const bool is_first =
      !document.is_patch && found_.try_emplace(title, document.json).first->second == document.json;
  if (is_first && !layout.is_rewritten(document.json)) return;
  gaps_.add({Gap::Reason::SameName,
             Gap::Could::Either,
             "The folder holds several versions of an object, and the answer is for one of them.",
             "Give one overlay, as `kustomize build` prints it.",
             {title}});
}

void InputReader::note_unmodelled(const Document& document) {
  const Value& object = document.json;
  const std::string& kind = object["kind"].text();
  const Bearing bearing = info(document.kind).bearing;
  if (bearing == Bearing::Obeyed || !stand_ins_for(Object(document.kind, object)).empty()) return;
  std::map<std::string, std::int64_t>& counts = bearing == Bearing::Harmless ? harmless_ : unmodelled_;
  ++counts[kind];
  if (bearing != Bearing::Unknown) return;
  // In a dump, the pods that it has made are there too.
  const bool lacks_its_pods = !is_from_cluster(object) && !pod_templates_in(object).empty();
  const std::string type = fmt::format("{} of {}", kind, object["apiVersion"].text());
  gaps_.add({lacks_its_pods ? Gap::Reason::UnknownWorkload : Gap::Reason::UnknownKind,
             Gap::Could::Harm,
             lacks_its_pods
                 ? fmt::format("A {} holds a pod template, and Berth does not make its pods.", type)
                 : fmt::format("Berth does not know what a {} does, and it may make pods.", type),
             lacks_its_pods ? "Give the template as a Deployment or a Job in its place."
                            : "Give the workloads that it would make in its place, if there are any.",
             {Object(document.kind, object).title()}});
}

void InputReader::warn(const Problem& warning, const std::string& file, const std::string& subject) {
  if (++warning_count_ > most_warnings) return;
  const std::string text = warning.cause + (warning.mend.empty() ? "" : "; " + warning.mend);
  // kubectl's own warnings name no place.
  if (options_.is_for_kubectl()) return warnings_.push_back(text);
  Error placed(Problem{warning.path, text, "", warning.line});
  placed.file = file;
  placed.subject = subject;
  warnings_.emplace_back(placed.what());
}

Gaps InputReader::gaps() const {
  Gaps all = gaps_;
  if (has_logs_ && !has_budgets_) {
    all.add(unread_kind("PodDisruptionBudget", "`kubectl cluster-info dump` leaves out disruption budgets.",
                        std::string(use_a_whole_dump)));
  }
  return all;
}

std::vector<std::string> InputReader::notes() const {
  std::vector<std::string> notes = warnings_;
  if (warning_count_ > most_warnings)
    notes.push_back(count_of(warning_count_ - most_warnings, "more warning") + " not shown");
  if (!passed_over_.empty())
    notes.push_back("passed over files that are not manifests: " + join_some(passed_over_, 8));
  if (options_.is_for_kubectl()) return notes;
  if (!newer_fields_.empty())
    notes.push_back("ignored fields and values of a newer Kubernetes, or of a feature gate: " +
                    say_counts(newer_fields_));
  if (options_.is_for_storing) return notes;
  if (!harmless_.empty())
    notes.push_back("skipped kinds that do not affect scheduling: " + say_counts(harmless_));
  if (!unmodelled_.empty())
    notes.push_back("skipped kinds that can affect scheduling, but that Berth does not model: " +
                    say_counts(unmodelled_));
  return notes;
}

}  // namespace berth
