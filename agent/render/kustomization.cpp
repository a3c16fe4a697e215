// Follows what kustomize does to each resource, far enough to tell which file set a field.
#include <fmt/core.h>

#include <memory>

#include "api/selector_syntax.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "disk/files.hpp"
#include "render/patches.hpp"
#include "render/rendering.hpp"

namespace berth::render {
namespace {

struct Edit {
  std::string file;
  Setter line_of;
};

struct Resource {
  std::string file;
  Value base;
  /// All that it has had, the present one last. A patch may use any of them.
  std::vector<std::string> names;
  std::vector<std::string> namespaces;
  Labels labels;
  /// A generator's result has a hash after its name.
  bool is_generated = false;
  /// In the order in which kustomize makes them.
  std::vector<Edit> edits = {};
};
using Resources = std::vector<Resource>;

std::optional<std::string> kustomization_file_in(const std::string& folder) {
  for (const char* name : {"/kustomization.yaml", "/kustomization.yml", "/Kustomization"})
    if (is_plain_file(folder + name)) return from_working_folder(folder + name);
  return std::nullopt;
}

Resource resource_from(const std::string& file, const Value& base) {
  const Value& metadata = base["metadata"];
  return {file, base, {metadata["name"].text()}, {metadata["namespace"].text()}, metadata["labels"]};
}

bool matches_any(const Value& pattern, const std::vector<std::string>& texts) {
  if (pattern.empty()) return true;
  const Pattern whole(fmt::format("^({})$", pattern.text()), Pattern::Syntax::Extended);
  return ranges::any_of(texts, [&](const std::string& text) { return whole.find(text).has_value(); });
}

bool is_target(const Value& target, const Resource& resource) {
  const bool may_be_in_namespace =
      contains(resource.namespaces, "") || matches_any(target["namespace"], resource.namespaces);
  return matches_any(target["kind"], {resource.base["kind"].text()}) &&
         matches_any(target["name"], resource.names) && may_be_in_namespace &&
         parse_selector(target["labelSelector"].text()).matches(resource.labels) &&
         parse_selector(target["annotationSelector"].text())
             .matches(resource.base["metadata"]["annotations"]);
}

/// One kustomization file, at work on the resources that it gathers.
class Kustomizer {
 public:
  Kustomizer(std::string folder, Resources& resources)
      : folder_(std::move(folder)),
        file_(kustomization_file_in(folder_).value()),
        text_(read_file(file_)),
        settings_(document_in(text_)),
        resources_(resources) {}

  /// In kustomize's own order. It has run already, so no folder includes itself.
  void run() {
    for (const char* key : {"resources", "bases"})
      for (const Value& entry : settings_[key].items()) gather(path_of(entry));
    generate("ConfigMap", settings_["configMapGenerator"]);
    generate("Secret", settings_["secretGenerator"]);
    for (const Value& entry : settings_["components"].items())
      if (is_kustomization(path_of(entry))) Kustomizer(path_of(entry), resources_).run();
    for (const Value& entry : settings_["patchesStrategicMerge"].items()) patch(entry, entry, {});
    patch_all(settings_["patches"]);
    for (Resource& resource : resources_) rename_and_label(resource);
    patch_all(settings_["patchesJson6902"]);
    for (const Value& entry : settings_["replicas"].items())
      edit({{"name", entry["name"]}}, {file_, replicas_entry(entry)});
    for (const Value& entry : settings_["images"].items()) edit({}, {file_, images_entry(entry)});
  }

 private:
  std::string path_of(const Value& entry) const {
    return from_working_folder(entry.text().starts_with('/') ? entry.text() : folder_ + "/" + entry.text());
  }

  /// What is neither a file nor a folder is remote, and has no line here.
  void gather(const std::string& path) {
    if (is_kustomization(path)) {
      Resources inner;
      Kustomizer(path, inner).run();
      append(resources_, inner);
    } else if (is_plain_file(path)) {
      for (const Value& base : documents_in(read_file(path))) resources_.push_back(resource_from(path, base));
    }
  }

  void generate(const char* kind, const Value& generators) {
    for (const Value& generator : generators.items()) {
      Value base{{"kind", kind}, {"metadata", generator}};
      base.set_line(generator.line());
      resources_.push_back(resource_from(file_, base));
      resources_.back().is_generated = true;
    }
  }

  void patch_all(const Value& entries) {
    for (const Value& entry : entries.items())
      patch(entry.is_text() ? entry : entry["path"], entry["patch"], entry["target"]);
  }

  void patch(const Value& path, const Value& inline_text, const Value& target) {
    const bool is_in_file = !path.empty() && is_plain_file(path_of(path));
    const std::string file = is_in_file ? path_of(path) : file_;
    for (const Value& document : documents_in(is_in_file ? read_file(file) : inline_text.text())) {
      const Setter setter = document.is_array() ? json_patch(document) : strategic_patch(document);
      const Value& metadata = document["metadata"];
      const Value own_target{
          {"kind", document["kind"]}, {"name", metadata["name"]}, {"namespace", metadata["namespace"]}};
      edit(target.is_null() ? own_target : target,
           {file, is_in_file ? setter : inlined(setter, inline_text)});
    }
  }

  /// Only in a literal block is each line of the text a line of the file.
  Setter inlined(const Setter& setter, const Value& text) const {
    const std::vector<std::string> lines = split(text_, "\n");
    const int start = text.line();
    const bool is_block = start > 0 && start <= std::ssize(lines) && contains(lines[start - 1], '|');
    return [=](Field field) -> std::optional<int> {
      const std::optional<int> line = setter(field);
      if (!line) return std::nullopt;
      return is_block ? start + *line : start;
    };
  }

  void rename_and_label(Resource& resource) const {
    resource.names.push_back(settings_["namePrefix"].text() + resource.names.back() +
                             settings_["nameSuffix"].text());
    if (const Value& ns = settings_["namespace"]; !ns.empty()) {
      resource.namespaces.push_back(ns.text());
      resource.edits.push_back({file_, namespace_entry(ns)});
    }
    std::vector<Value> labels =
        map_to(settings_["labels"].items(), [](const Value& each) { return each["pairs"]; });
    labels.push_back(settings_["commonLabels"]);
    for (const Value& pairs : labels)
      for (const Member& pair : pairs.members()) resource.labels.set(pair.key, pair.value);
  }

  void edit(const Value& target, const Edit& change) {
    try {
      for (Resource& resource : resources_)
        if (is_target(target, resource)) resource.edits.push_back(change);
    } catch (const Error&) {
      // Go reads some patterns that POSIX does not. The field is then traced to its base.
    }
  }

  std::string folder_;
  std::string file_;
  std::string text_;
  Value settings_;
  Resources& resources_;
};

/// Some kinds take no prefix and some no namespace, so the best likeness wins.
const Resource* origin_of(const Value& object, const Resources& resources) {
  const std::string& name = object["metadata"]["name"].text();
  const Resource* best = nullptr;
  int best_score = 0;
  for (const Resource& resource : resources) {
    const std::string unhashed = resource.is_generated ? name.substr(0, name.rfind('-')) : name;
    const bool is_named = resource.names.back() == name || resource.names.back() == unhashed;
    if (resource.base["kind"] != object["kind"] || !(is_named || resource.names.front() == name)) continue;
    const bool is_in_namespace = resource.namespaces.back() == object["metadata"]["namespace"].text();
    const int score = 1 + (is_named ? 2 : 0) + (is_in_namespace ? 1 : 0);
    if (score <= best_score) continue;
    best = &resource;
    best_score = score;
  }
  return best;
}

Source source_in(const Resource& resource, Field field) {
  for (auto edit = resource.edits.rbegin(); field.size() > 1 && edit != resource.edits.rend(); ++edit)
    if (const std::optional<int> line = edit->line_of(field)) return {edit->file, *line};
  return {resource.file, resource.is_generated ? resource.base.line() : trace(resource.base, field).line};
}

}  // namespace

bool is_kustomization(const std::string& path) { return kustomization_file_in(path).has_value(); }

Rendering kustomization(const std::string& folder) {
  const std::optional<std::string> file = kustomization_file_in(folder);
  if (!file) throw Error(fmt::format("{}: this is not a folder with a kustomization.yaml", one_line(folder)));
  // With its "./", it passes for neither a flag nor a repository's address.
  const std::string local = "./" + from_working_folder(folder);
  std::optional<std::string> text = output_of_tool({"kustomize", "build", local});
  if (!text) text = output_of_tool({"kubectl", "kustomize", local});
  if (!text) {
    throw Error(Problem{.cause = "a kustomization needs kustomize or kubectl, and neither is on PATH",
                        .mend = "install one: https://kubectl.docs.kubernetes.io/installation/"});
  }
  Rendering rendering{.manifests = {fmt::format("<kustomize build {}>", folder), std::move(*text)}};
  const auto resources = std::make_shared<Resources>();
  Kustomizer(folder, *resources).run();
  trace_with(rendering, [=](Field field) {
    const Resource* resource = origin_of(field.front().rendered, *resources);
    return resource ? source_in(*resource, field) : Source{*file, 1};
  });
  return rendering;
}

}  // namespace berth::render
