#pragma once

#include <string>
#include <vector>

#include "advice/findings/fields.hpp"
#include "commands/command_line.hpp"
#include "render/render.hpp"

namespace berth::cli {

/// Renders charts and kustomizations as the flags say, and remembers them, to trace findings and errors back.
class Renderer {
 public:
  /// `--values`, `--set` and `--release`.
  void declare(Flags& flags);
  bool has_chart_flags() const {
    return !options.values.empty() || !options.set.empty() || !options.release.empty();
  }

  const TextFile& chart(const std::string& path);
  const TextFile& kustomization(const std::string& folder);
  /// A FileReader that renders what needs it.
  std::vector<TextFile> read(const std::string& path);

  std::vector<std::string> releases() const;
  /// In the last rendering that has the object.
  std::optional<SourceLine> locate(const FieldOf& field) const;
  /// Gives an error about a rendering the place of its source.
  void relocate(Error& error) const;

  render::ChartOptions options;

 private:
  std::vector<render::Rendering> renderings_;
};

/// A FileReader for the disk.
std::vector<TextFile> read_manifests_at(const std::string& path);

}  // namespace berth::cli
