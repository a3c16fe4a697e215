#include "input/layout.hpp"

#include <array>

#include "api/kind.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// With its final slash.
std::string folder_of(std::string_view path) { return std::string(path.substr(0, path.rfind('/') + 1)); }

bool is_named_as_archive(std::string_view path) {
  constexpr auto endings = std::to_array<std::string_view>({".tar", ".tar.gz", ".tgz", ".zip"});
  return ranges::any_of(endings, [&](std::string_view ending) { return path.ends_with(ending); });
}

Value target_named_in(const Value& patch) {
  return {{"kind", patch["kind"]}, {"name", patch["metadata"]["name"]}};
}

/// What a patch that is written into a kustomization is for.
Value target_of_inline(const Value& patch) {
  return patch.has("target") ? patch["target"] : target_named_in(parse_yaml(patch["patch"].text()));
}

/// Those of the files, and of every folder above them.
std::set<std::string> paths_among(std::span<const TextFile> files) {
  std::set<std::string> paths{""};
  for (const TextFile& file : files) {
    const std::string path = resolved_path(file.name);
    paths.insert(path);
    for (std::size_t end = path.find('/'); end != std::string::npos; end = path.find('/', end + 1))
      paths.insert(path.substr(0, end));
  }
  return paths;
}

bool is_kustomization(std::string_view path) {
  return base_name(path) == "kustomization.yaml" || base_name(path) == "kustomization.yml";
}

/// `word` may be "pod-disruption-budgets", "resource-quota" or "pvcs".
Value type_called(std::string word) {
  word = lower_case(word);
  std::erase_if(word, [](char letter) { return letter == '-' || letter == '_'; });
  const auto is_short = [&](std::string_view name) {
    return word == name || word == std::string(name) + "s";
  };
  for (const KindInfo& kind : built_in_kinds()) {
    const bool is_called =
        word == kind.plural || word == lower_case(kind.name) || ranges::any_of(kind.short_names, is_short);
    if (is_called) return {{"apiVersion", kind.api_version}, {"kind", kind.name}};
  }
  return {};
}

}  // namespace

std::string resolved_path(std::string_view path) {
  std::vector<std::string> steps;
  for (std::string& step : split(path, "/")) {
    if (step == ".." && !steps.empty() && steps.back() != "..") {
      steps.pop_back();
    } else if (step != ".") {
      steps.push_back(std::move(step));
    }
  }
  return join(steps, "/");
}

bool is_hidden(std::string_view path) {
  return ranges::any_of(split(path, "/"), [](const std::string& step) {
    return (step.starts_with('.') && step != "." && step != "..") || step == "node_modules" ||
           step == "__MACOSX";
  });
}

bool may_hold_manifests(std::string_view path) {
  std::string name = lower_case(path);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  return name.ends_with(".yaml") || name.ends_with(".yml") || name.ends_with(".json");
}

Value type_named_by(std::string_view path) {
  const std::vector<std::string> steps = split(path, "/");
  const Value by_file = type_called(split(steps.back(), ".").front());
  const Value by_folder = steps.size() > 1 ? type_called(steps[steps.size() - 2]) : Value();
  // In a support bundle, a file below a kind's folder is named after a namespace, which may be called "jobs".
  const bool is_in_bundle = steps.size() > 2 && steps[steps.size() - 3] == "cluster-resources";
  return is_in_bundle || by_file.is_null() ? by_folder : by_file;
}

Value type_not_collected(std::string_view path) {
  constexpr std::string_view suffix = "-errors.json";
  const std::string_view name = base_name(path);
  if (!name.ends_with(suffix)) return {};
  return type_called(std::string(name.substr(0, name.size() - suffix.size())));
}

Layout::Layout(std::span<const TextFile> files) {
  for (const TextFile& file : files) {
    if (base_name(file.name) == "Chart.yaml") template_folders_.insert(folder_of(file.name) + "templates/");
    try {
      if (is_kustomization(file.name)) add_kustomization(file, files);
    } catch (Error& error) {
      error.file = file.name;
      throw;
    }
  }
}

void Layout::add_kustomization(const TextFile& kustomization, std::span<const TextFile> files) {
  const auto add_file = [&](const std::string& path) {
    patches_.insert(resolved_path(folder_of(kustomization.name) + path));
  };
  const Value settings = parse_yaml(kustomization.text);
  for (const std::string& entry : settings["patchesStrategicMerge"].texts()) {
    const bool is_inline = contains(entry, '\n') || entry.starts_with('{');
    if (is_inline) {
      read_documents(entry, [&](const Value& patch) { rewritten_.push_back(target_named_in(patch)); });
    } else {
      add_file(entry);
    }
  }
  for (const Value& patch : settings["patches"].items()) {
    add_file((patch.is_map() ? patch["path"] : patch).text());
    if (patch.has("target") || patch.has("patch")) rewritten_.push_back(target_of_inline(patch));
  }
  for (const Value& patch : settings["patchesJson6902"].items()) rewritten_.push_back(patch["target"]);
  append(rewritten_, settings["replicas"].items());

  if (paths_.empty()) paths_ = paths_among(files);
  const auto lies_outside = [&](const Value& entry) {
    std::string path = resolved_path(folder_of(kustomization.name) + entry.text());
    if (path.ends_with('/')) path.pop_back();
    return !paths_.contains(path);
  };
  const auto reaches_outside = [&](std::string_view key) {
    return ranges::any_of(settings[key].items(), lies_outside);
  };
  if (settings.has("helmCharts") ||
      ranges::any_of(std::array{"bases", "components", "resources"}, reaches_outside))
    incomplete_.insert(kustomization.name);
}

bool Layout::is_rewritten(const Value& object) const {
  return ranges::any_of(rewritten_, [&](const Value& target) {
    // A target's name may be a pattern.
    const bool may_be_named = target["name"].empty() || target["name"] == object["metadata"]["name"] ||
                              contains(target["name"].text(), '*');
    return may_be_named && (target["kind"].empty() || target["kind"] == object["kind"]);
  });
}

Layout::Role Layout::role_of(const TextFile& file) const {
  if (is_named_as_archive(file.name)) return Role::Archive;
  if (incomplete_.contains(file.name)) return Role::IncompleteKustomization;
  if (!may_hold_manifests(file.name) || is_kustomization(file.name) || base_name(file.name) == "Chart.yaml")
    return Role::Other;
  // A chart often has no values to set.
  if (base_name(file.name).starts_with("values") && trim(file.text).empty()) return Role::Other;
  const auto holds_it = [&](const std::string& folder) { return file.name.starts_with(folder); };
  if (ranges::any_of(template_folders_, holds_it) && file.text.find("{{") != std::string::npos)
    return Role::Template;
  return patches_.contains(resolved_path(file.name)) ? Role::Patch : Role::Manifests;
}

}  // namespace berth
