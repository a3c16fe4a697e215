// What the paths in a repository or a support bundle say about its files.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "base/text_file.hpp"
#include "base/value.hpp"

namespace berth {

/// Whether a path within a folder leads through `.git`, `node_modules` or the like.
bool is_hidden(std::string_view path);

/// Without its "." and ".." steps.
std::string resolved_path(std::string_view path);

/// YAML and JSON, gzipped or not.
bool may_hold_manifests(std::string_view path);

/// The `apiVersion` and `kind` that a path such as `cluster-resources/pods/shop.json` or `pvs.json` names, or
/// null.
Value type_named_by(std::string_view path);

/// For a support bundle's `pods-errors.json`, the type that could not be collected. Null for any other path.
Value type_not_collected(std::string_view path);

/// The parts that the files of one folder play in its charts and kustomizations.
class Layout {
 public:
  enum class Role : std::uint8_t {
    Manifests,
    /// It changes an object from another file, and is not whole by itself.
    Patch,
    /// A chart's template, which only Helm can read.
    Template,
    /// It brings in manifests that are not among the files.
    IncompleteKustomization,
    /// It may hold manifests, and Berth does not open it.
    Archive,
    Other,
  };

  explicit Layout(std::span<const TextFile> files);

  Role role_of(const TextFile& file) const;
  /// Whether a kustomization changes this object in a way that only kustomize can follow.
  bool is_rewritten(const Value& object) const;

 private:
  void add_kustomization(const TextFile& kustomization, std::span<const TextFile> files);

  /// Each ends with "/templates/".
  std::set<std::string> template_folders_;
  std::set<std::string> patches_;
  /// Of the files and their folders, once a kustomization has asked.
  std::set<std::string> paths_;
  std::set<std::string> incomplete_;
  /// Each has a `kind`, a `name`, both or neither.
  std::vector<Value> rewritten_;
};

}  // namespace berth
