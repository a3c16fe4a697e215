#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "rest/http.hpp"
#include "rest/route.hpp"
#include "shell/call.hpp"
#include "shell/kubectl/printers.hpp"

namespace berth::shell {

/// The namespace that `-n` or the context names.
std::string namespace_of(const Call& call);
Route route_of(const Object& object, std::string subresource = "");

/// A Status as kubectl reports it. `context` is like `error when creating "pod.yaml"`.
Verbatim refusal(const Value& status, std::string_view context = "");
/// The body of a response. A refusal is thrown.
Value accepted(Response response, std::string_view context = "");

/// Whether `response` refuses a change that only a new pod could have. A controller's pod is not for the
/// reader to replace.
bool needs_new_pod(const Object& object, const Response& response);

/// What the verbs that write have in common: `--dry-run`, `--validate` and `-o`.
class Client {
 public:
  enum class Patch : std::uint8_t { Strategic, Merge, Json };

  /// Throws for a bad value of those flags, before anything is written.
  explicit Client(Call& call);

  bool is_dry_run() const { return !dry_run_note().empty(); }
  /// " (dry run)", " (server dry run)" or nothing.
  std::string_view dry_run_note() const { return dry_run_note_; }

  /// Under `--dry-run=client` these send nothing, and answer with what they would have made.
  Response create(Kind kind, const Value& json) const;
  Response replace(const Object& object, const Value& json) const;
  Response patch(const Object& object, const Value& changes, Patch type = Patch::Strategic,
                 std::string subresource = "") const;
  Response remove(const Object& object, const Value& options) const;

  /// "pod/web created", or the object in the format of `-o`.
  void report(const Value& object, std::string_view outcome);

 private:
  Response send(Request request) const;

  Call& call_;
  Printer printer_;
  bool is_local_ = false;
  std::string_view dry_run_note_;
  int printed_ = 0;
};

/// How to send what `apply_patch` gives. A server takes no strategic patch for a custom resource.
Client::Patch patch_type_for(Kind kind);

}  // namespace berth::shell
