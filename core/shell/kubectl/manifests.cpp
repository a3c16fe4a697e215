#include "shell/kubectl/manifests.hpp"

#include "api/intake/decode.hpp"
#include "api/lists.hpp"
#include "api/manifest/reader.hpp"
#include "api/selector_syntax.hpp"
#include "rest/status.hpp"
#include "shell/kubectl/client.hpp"

namespace berth::shell {
namespace {

class Reader {
 public:
  explicit Reader(Call& call) : call_(call), selector_(parse_selector(call.args.text("selector"))) {}

  void add(const TextFile& file) {
    file_ = file.name;
    std::vector<Problem> warnings;
    try {
      read_documents(file.text, [&](const Value& document) { add(document); }, &warnings);
    } catch (const Verbatim&) {
      throw;
    } catch (Error& error) {
      error.file = file_;
      if (refusal_.empty()) throw;
      throw Verbatim(fmt::format("{}\nberth: {}", refusal_, join(split(error.what(), "\n"), "\nberth: ")));
    }
    warn(warnings);
  }

  std::vector<Manifest> manifests;
  int documents = 0;

 private:
  void add(const Value& document) {
    ++documents;
    std::vector<Problem> warnings;
    auto [kind, json] = decoded(document, warnings);
    if (!kind) return call_.warn("berth: skipped {}: Berth does not model this kind", full_name(json));
    warn(warnings);
    if (!selector_.matches(json["metadata"]["labels"])) return;
    if (kind == Kind::CronJob && call_.name != "kubectl delete")
      call_.warn(
          "berth: a CronJob starts no Jobs here. To start one: kubectl create job NAME --from=cronjob/{}",
          json["metadata"]["name"].text());
    // Decoding drops the nulls with which a manifest clears a field.
    if (warnings.empty() && json["apiVersion"] == document["apiVersion"]) json = document;
    place(*kind, json.edit("metadata"));
    manifests.push_back({*kind, std::move(json), file_});
  }

  Decoded decoded(const Value& document, std::vector<Problem>& warnings) {
    const std::string mode = call_.args.text("validate", "strict");
    const bool writes =
        call_.name.ends_with("apply") || call_.name.ends_with("create") || call_.name.ends_with("replace");
    Unknown unknown = mode == "warn" ? Unknown::Warn : Unknown::Refuse;
    if (!writes || mode == "false" || mode == "ignore") unknown = Unknown::Ignore;
    try {
      return decode(document, {unknown, call_.cluster().options().required_during_execution}, warnings);
    } catch (Error& error) {
      error.subject = subject_of(document);
      if (const KindInfo* kind = kind_named(document["kind"].text())) {
        const Route route{kind->kind, "", document["metadata"]["name"].text()};
        refusal_ =
            refusal(failure(error, route).body, fmt::format("error when creating \"{}\"", file_)).what();
      }
      throw;
    }
  }

  void place(Kind kind, Value& metadata) const {
    if (!info(kind).namespaced) return metadata.erase("namespace");
    const std::string ns = namespace_of(call_);
    if (metadata["namespace"].empty()) metadata.set("namespace", ns);
    if (!call_.args.has("namespace") || metadata["namespace"].text() == ns) return;
    throw Verbatim(
        fmt::format("error: the namespace from the provided object \"{0}\" does not match the namespace "
                    "\"{1}\". You must pass '--namespace={0}' to perform this operation.",
                    metadata["namespace"].text(), ns));
  }

  void warn(const std::vector<Problem>& warnings) {
    for (const Problem& warning : warnings) {
      call_.warn("Warning: {}{}{}", warning.cause, warning.mend.empty() ? "" : "; ", warning.mend);
    }
  }

  Call& call_;
  Selector selector_;
  std::string file_;
  /// What Kubernetes says to the mistake that is being thrown. Berth adds its line and its mend.
  std::string refusal_;
};

}  // namespace

std::vector<TextFile> given_files(const Call& call) {
  std::vector<TextFile> files;
  for (const std::string& path : call.args.list("filename")) {
    if (path.starts_with("http://") || path.starts_with("https://")) {
      throw Error(
          fmt::format("Berth does not fetch {}. Paste its text after: kubectl apply -f - <<'EOF'", path));
    }
    const auto found =
        path == "-" ? std::vector<TextFile>{{"STDIN", std::string(call.input)}} : call.environment.read(path);
    if (found.empty()) throw Error(fmt::format("the path \"{}\" does not exist", path));
    append(files, found);
  }
  return files;
}

std::vector<Manifest> read_manifests(Call& call) {
  if (!call.args.has("filename")) throw Error("must specify one of -f and -k");
  Reader reader(call);
  for (const TextFile& file : given_files(call)) reader.add(file);
  if (reader.documents == 0) throw Error("no objects passed to " + split(call.name, " ").back());
  return std::move(reader.manifests);
}

}  // namespace berth::shell
