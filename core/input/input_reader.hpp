#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/gap.hpp"
#include "api/intake/decode.hpp"
#include "base/text_file.hpp"
#include "input/layout.hpp"

namespace berth {

/// One object of an input.
struct Document {
  Kind kind;
  /// Checked against the schema, in today's version, and with a namespace if its kind has one. Only
  /// kubectl's reader checks a kind that Berth does not model.
  Value json;
  std::string file;
  /// A kustomization's patch, which is not checked, since it is not whole.
  bool is_patch = false;
  /// As in Decoded.
  FeatureSet gates = {};
};

struct ReadOptions {
  /// Only kubectl says what to do with an unknown field.
  bool is_for_kubectl() const { return unknown.has_value(); }

  /// For objects that name none.
  std::string ns = "default";
  Features features = {};
  /// What kubectl's `--validate` does with an unknown field. Without it, one is refused in what a person
  /// wrote, and is a gap in what a cluster wrote.
  std::optional<Unknown> unknown = {};
  /// Keeps the nulls with which a manifest clears a field when it is applied.
  bool keeps_nulls = false;
  /// For a cluster that people will work in. A question has no use for the objects of harmless kinds, so it
  /// is not given them, and a note says what it passes over.
  bool is_for_storing = false;
  /// Each autoscaler is read with its minimum at its maximum.
  bool is_at_peak = false;
  /// For a question that changes no workload. The Loader leaves out what RolloutHistory picks.
  bool skips_history = false;
  /// The custom kinds that are defined already.
  std::vector<Kind> defined = {};
};

/// Turns files, folders, archives and the replies of an API server into objects and gaps.
/// An Error that it throws, or that `each` does, names the file, the line and the object.
class InputReader {
 public:
  using Take = std::function<void(Document)>;

  explicit InputReader(ReadOptions options = {}) : options_(std::move(options)) {}

  /// A file that the user named. `bytes` need not outlive the call.
  void read(const std::string& name, std::string_view bytes, const Take& each);
  /// What a FileReader gives for one path.
  void read(std::span<const TextFile> files, const Take& each);

  /// An object that is parsed already.
  void read_object(const std::string& name, Value object, const Take& each) {
    take({name}, std::move(object), each);
  }

  /// Checks a document again, for when the cluster's version has come to be known.
  Document reread(Document document, Features features);
  /// What the input says of its API server.
  std::optional<KubernetesVersion> server_version() const { return server_version_; }

  /// Adds a remark about one place to the notes.
  void warn(const Problem& warning, const std::string& file, const std::string& subject);

  /// The warnings, and what was passed over.
  std::vector<std::string> notes() const;
  Gaps gaps() const;
  FeatureSet dropped_gates() const { return dropped_gates_; }
  /// The document whose fields were refused, once that has been thrown.
  const Value& refused() const { return refused_; }

 private:
  struct Source {
    const std::string& name;
    /// Of the folder that it was found in. Null for a file that the user named.
    const Layout* layout = nullptr;
    bool is_patch = false;
  };

  void read_found(const TextFile& file, const Layout& layout, const Take& each);
  void read_text(const Source& source, std::string_view text, const Take& each);
  /// Returns whether it is an object of Kubernetes.
  bool take(const Source& source, Value written, const Take& each);
  Document decoded(const Source& source, const Value& written);
  void warn_of_dropped_fields(const Source& source, const Value& written, FeatureSet gates);
  void settle_namespace(Document& document) const;
  Kind as_defined(Kind guessed) const;
  void note_unmodelled(const Document& document);
  void note_version(const Document& document, const Layout& layout);

  ReadOptions options_;
  Gaps gaps_;
  FeatureSet dropped_gates_;
  Value refused_;
  std::optional<KubernetesVersion> server_version_;
  /// By title, the first version of each hand-written object that was found in a folder.
  std::map<std::string, Value> found_;
  bool has_logs_ = false;
  bool has_budgets_ = false;
  std::vector<std::string> warnings_;
  std::int64_t warning_count_ = 0;
  std::vector<std::string> passed_over_;
  /// Counts by kind, and by field.
  std::map<std::string, std::int64_t> harmless_;
  std::map<std::string, std::int64_t> unmodelled_;
  std::map<std::string, std::int64_t> newer_fields_;
};

/// Only an API server gives an object a uid.
inline bool is_from_cluster(const Value& object) { return !object["metadata"]["uid"].text().empty(); }

/// The item in which a live read and a snapshot give the version of the API server.
Value server_version_item(KubernetesVersion version);

/// The gap for a kind that is not in an input, and may be in the cluster. `why` is a whole sentence.
Gap unread_kind(std::string_view kind, std::string why, std::string settle,
                Gap::Reason reason = Gap::Reason::UnreadKind);

}  // namespace berth
