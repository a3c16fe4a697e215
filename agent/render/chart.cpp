#include <fmt/core.h>

#include <filesystem>
#include <memory>

#include "api/kind.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "disk/files.hpp"
#include "input/archive.hpp"
#include "render/rendering.hpp"
#include "render/values.hpp"

namespace berth::render {
namespace {

constexpr std::string_view chart_file = "/Chart.yaml";

/// The text of each file of a chart and its subcharts, by its path. That may lead into an archive.
using ChartFiles = std::map<std::string, std::string>;

void add_chart_files(const std::string& path, ChartFiles& files) {
  if (!is_folder(path)) {
    for (TextFile& file : unpack(path, read_file(path))) files[file.name] = std::move(file.text);
    return;
  }
  for (TextFile& file : read_folder(path)) {
    if (file.name.ends_with(".tgz") && is_chart(file.name)) add_chart_files(file.name, files);
    files[file.name] = file.name.ends_with(".tpl") ? read_file(file.name) : std::move(file.text);
  }
}

/// The keys and values of `--set a.b=1,c=2`. What has a list or an escape in it is misread, and so fits no
/// field.
Value values_set_by(const std::vector<std::string>& flags) {
  Value values;
  for (const std::string& pair : split(join(flags, ","), ",")) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos) continue;
    Value* place = &values;
    for (const std::string& key : split(pair.substr(0, equals), ".")) place = &place->edit(key);
    *place = pair.substr(equals + 1);
  }
  return values;
}

class Chart {
 public:
  Chart(const std::string& path, const ChartOptions& options) {
    add_chart_files(from_working_folder(path), files_);
    folder_ = outermost_chart("", "").value_or(path);
    for (const auto& [file, text] : files_) add_helpers({file, text}, helpers_);
    given_.push_back({"", values_set_by(options.set)});
    for (auto file = options.values.rbegin(); file != options.values.rend(); ++file)
      given_.push_back({from_working_folder(*file), document_in(read_file(*file))});
  }

  std::string name() const { return read(folder_ + std::string(chart_file))["name"].text(); }

  /// `origin` is as helm gives it: "shop/charts/cache/templates/service.yaml".
  Source source_of(const std::string& origin, Field field) const {
    const std::vector<std::string> parts = split(origin, "/");
    std::span<const std::string> rest = std::span(parts).subspan(1);
    std::string folder = folder_;
    ValuesFiles values = given_;
    values.push_back(defaults_of(folder));
    for (; rest.size() > 2 && rest[0] == "charts"; rest = rest.subspan(2)) {
      folder = subchart(folder, rest[1]).value_or(folder + "/charts/" + rest[1]);
      for (ValuesFile& file : values) narrow(file.values, rest[1]);
      values.push_back(defaults_of(folder));
    }
    const auto file = files_.find(folder + "/" + join(rest, "/"));
    if (file == files_.end()) return {folder_ + std::string(chart_file), 1};
    return source_in_chart(outline({file->first, file->second}, helpers_), values, field)
        .value_or(Source{file->first, 1});
  }

 private:
  Value read(const std::string& file) const {
    const auto found = files_.find(file);
    return found == files_.end() ? Value() : document_in(found->second);
  }

  ValuesFile defaults_of(const std::string& folder) const {
    return {folder + "/values.yaml", read(folder + "/values.yaml")};
  }

  /// To what a subchart sees.
  static void narrow(Value& values, const std::string& key) {
    Value inner = values[key];
    if (values.has("global")) inner.set("global", values["global"]);
    values = std::move(inner);
  }

  /// The folder of the chart that is nearest below `prefix`, and has this name if one is given.
  std::optional<std::string> outermost_chart(const std::string& prefix, const std::string& name) const {
    std::optional<std::string> folder;
    for (const auto& entry : files_) {
      const std::string& file = entry.first;
      if (!file.starts_with(prefix) || !file.ends_with(chart_file)) continue;
      const std::string found = file.substr(0, file.size() - chart_file.size());
      const bool is_named = name.empty() || read(file)["name"].text() == name;
      if (is_named && (!folder || found.size() < folder->size())) folder = found;
    }
    return folder;
  }

  std::optional<std::string> subchart(const std::string& parent, const std::string& alias) const {
    const Value settings = read(parent + std::string(chart_file));
    const Value& aliased = settings["dependencies"].item_with("alias", alias);
    return outermost_chart(parent + "/charts/", aliased.is_null() ? alias : aliased["name"].text());
  }

  ChartFiles files_;
  std::string folder_;
  Helpers helpers_;
  /// `--set` and `--values`, the one that wins first.
  ValuesFiles given_;
};

/// Helm names the template in a comment above each document. These are they, by their lines.
std::map<int, std::string> origins_in(const std::string& manifests) {
  constexpr std::string_view comment = "# Source: ";
  std::map<int, std::string> origins{{0, ""}};
  const std::vector<std::string> lines = split(manifests, "\n");
  for (int index = 1; index < std::ssize(lines); ++index)
    if (lines[index - 1] == "---" && lines[index].starts_with(comment))
      origins[index + 1] = lines[index].substr(comment.size());
  return origins;
}

/// With no cluster, helm knows of no "policy/v1/PodDisruptionBudget", and a chart that asks falls back on a
/// version that is long gone. These groups are in every cluster.
std::string kinds_of_every_cluster() {
  constexpr auto groups = std::to_array<std::string_view>({"v1", "apps", "autoscaling", "batch", "policy"});
  std::vector<std::string> kinds;
  for (const KindInfo& kind : built_in_kinds()) {
    if (contains(groups, split(kind.api_version, "/").front()))
      kinds.push_back(fmt::format("{}/{}", kind.api_version, kind.name));
  }
  return join(kinds, ",");
}

std::vector<std::string> helm_command(const std::string& path, const std::string& release,
                                      const ChartOptions& options) {
  std::vector<std::string> words{"helm",
                                 "template",
                                 "--include-crds",
                                 "--skip-tests",
                                 "--namespace=" + options.ns,
                                 "--api-versions=" + kinds_of_every_cluster()};
  if (!options.kubernetes_version.empty()) words.push_back("--kube-version=" + options.kubernetes_version);
  // Helm reads this flag as a row of CSV. With its "./", no path passes for an address.
  for (const std::string& file : options.values)
    words.push_back(fmt::format("--values=\"./{}\"", join(split(from_working_folder(file), "\""), "\"\"")));
  for (const std::string& pair : options.set) words.push_back("--set=" + pair);
  append(words, std::array<std::string, 3>{"--", release, "./" + from_working_folder(path)});
  return words;
}

}  // namespace

bool is_chart(const std::string& path) {
  if (is_folder(path)) return is_plain_file(path + std::string(chart_file));
  if (!is_plain_file(path) || !(path.ends_with(".tgz") || path.ends_with(".tar.gz"))) return false;
  const std::string bytes = read_file(path);
  return is_archive(bytes) && ranges::any_of(unpack("", bytes), [](const TextFile& file) {
           return file.name.ends_with(chart_file) && split(file.name, "/").size() == 3;
         });
}

Rendering chart(const std::string& path, const ChartOptions& options) {
  if (!is_chart(path))
    throw Error(
        fmt::format("{}: this is neither a folder with a Chart.yaml nor a packaged chart", one_line(path)));
  // Both helm and Berth read them, which a pipe does not allow.
  for (const std::string& file : options.values)
    if (!is_plain_file(file)) throw Error(fmt::format("{}: there is no such file of values", one_line(file)));
  const auto sources = std::make_shared<const Chart>(path, options);
  const std::string release = options.release.empty() ? sources->name() : options.release;
  std::optional<std::string> text = output_of_tool(helm_command(path, release, options));
  if (!text) {
    throw Error(Problem{.cause = "a chart needs helm, which is not on PATH",
                        .mend = "install it: https://helm.sh/docs/intro/install/"});
  }
  Rendering rendering{.manifests = {fmt::format("<helm template {}>", path), std::move(*text)},
                      .release = release};
  trace_with(rendering, [sources, origins = origins_in(rendering.manifests.text)](Field field) {
    const std::string& origin = std::prev(origins.upper_bound(field.front().rendered.line()))->second;
    Source source = sources->source_of(origin, field);
    source.file = std::filesystem::path(source.file).lexically_normal();
    return source;
  });
  return rendering;
}

}  // namespace berth::render
