#include "commands/renderer.hpp"

#include <filesystem>

#include "disk/files.hpp"

namespace berth::cli {

std::vector<TextFile> read_manifests_at(const std::string& path) {
  if (std::error_code ignored; path != "-" && !std::filesystem::exists(path, ignored)) return {};
  return is_folder(path) ? read_folder(path)
                         : std::vector{TextFile{path == "-" ? "<stdin>" : path, read_file(path)}};
}

void Renderer::declare(Flags& flags) {
  flags.texts("--values", options.values, "A file of values for the chart. Repeat it for more");
  flags.texts("--set", options.set, "One value for the chart, as KEY=VALUE. Repeat it for more");
  flags.text("--release", options.release, "The name of the chart's release. Without it: the chart's own");
}

const TextFile& Renderer::chart(const std::string& path) {
  return renderings_.emplace_back(render::chart(path, options)).manifests;
}

const TextFile& Renderer::kustomization(const std::string& folder) {
  return renderings_.emplace_back(render::kustomization(folder)).manifests;
}

std::vector<TextFile> Renderer::read(const std::string& path) {
  if (render::is_chart(path)) return {chart(path)};
  if (render::is_kustomization(path)) return {kustomization(path)};
  return read_manifests_at(path);
}

std::vector<std::string> Renderer::releases() const {
  std::vector<std::string> names = map_to(renderings_, &render::Rendering::release);
  std::erase(names, "");
  return names;
}

std::optional<SourceLine> Renderer::locate(const FieldOf& field) const {
  for (auto each = renderings_.rbegin(); each != renderings_.rend(); ++each) {
    if (const auto source = each->locate(field.object, field.path))
      return SourceLine{source->file, source->line};
  }
  return std::nullopt;
}

void Renderer::relocate(Error& error) const {
  for (const render::Rendering& rendering : renderings_) {
    if (rendering.manifests.name != error.file) continue;
    const auto source = rendering.locate_line(error.problems.front().line);
    if (!source) return;
    error.file = source->file;
    // The other problems may have other files, and will show once this one is mended.
    error.problems.resize(1);
    error.problems.front().line = source->line;
  }
}

}  // namespace berth::cli
