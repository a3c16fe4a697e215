#include "shell/kubectl/client.hpp"

#include "api/patching/patch.hpp"
#include "base/lists.hpp"
#include "shell/kubectl/resources.hpp"

namespace berth::shell {
namespace {

/// In the order of `Client::Patch`.
constexpr std::array patch_formats{"application/strategic-merge-patch+json", "application/merge-patch+json",
                                   "application/json-patch+json"};

std::string invalid_text(const Value& details) {
  std::vector<std::string> causes;
  for (const Value& cause : details["causes"].items()) {
    const std::string text = fmt::format("{}: {}", cause["field"].text(), cause["message"].text());
    if (!contains(causes, text)) causes.push_back(text);
  }
  return fmt::format("The {} \"{}\" is invalid: {}{}", details["kind"].text(), details["name"].text(),
                     causes.size() > 1 ? "\n* " : "", join(causes, "\n* "));
}

std::string field_validation(const Call& call) {
  const std::string asked = call.args.text("validate", call.name == "kubectl patch" ? "warn" : "strict");
  if (asked == "strict" || asked == "true") return "Strict";
  if (asked == "ignore" || asked == "false") return "Ignore";
  if (asked == "warn") return "Warn";
  throw Error(fmt::format(
      "invalid - validate option \"{}\"; must be one of: strict (or true), warn, ignore (or false)", asked));
}

/// `--record` puts the command line where `rollout history` shows it.
void record_cause(const Call& call, const Value& object) {
  std::vector<std::string> words{call.name};
  append(words, call.args.words);
  for (const std::string_view flag : {"filename", "replicas", "namespace"}) {
    if (call.args.has(flag)) words.push_back(fmt::format("--{}={}", flag, call.args.text(flag)));
  }
  const Value& metadata = object["metadata"];
  const Value cause{{"kubernetes.io/change-cause", join(words, " ") + " --record=true"}};
  accepted(handle(call.cluster(), {"PATCH",
                                   path_of({required_kind(call, split(full_name(object), "/").front()).kind,
                                            metadata["namespace"].text(), metadata["name"].text()}),
                                   {},
                                   {{"metadata", {{"annotations", cause}}}},
                                   patch_formats[static_cast<int>(Client::Patch::Merge)]}));
}

}  // namespace

std::string namespace_of(const Call& call) {
  const std::string asked = call.args.text("namespace");
  if (contains(asked, '/'))
    throw Error(fmt::format("invalid namespace \"{}\": [may not contain '/']", asked));
  return asked.empty() ? call.environment.ns : asked;
}

Route route_of(const Object& object, std::string subresource) {
  return {object.kind, object.ns, object.name, std::move(subresource)};
}

Verbatim refusal(const Value& status, std::string_view context) {
  const std::string& reason = status["reason"].text();
  const std::string& message = status["message"].text();
  if (reason != "Invalid") {
    return Verbatim(
        fmt::format("Error from server ({}): {}{}{}", reason, context, context.empty() ? "" : ": ", message));
  }
  return Verbatim(status["details"].has("kind") ? invalid_text(status["details"])
                                                : "The request is invalid: " + message);
}

Value accepted(Response response, std::string_view context) {
  if (!response.ok()) throw refusal(response.body, context);
  return std::move(response.body);
}

bool needs_new_pod(const Object& object, const Response& response) {
  const auto is_immutable = [](const Value& cause) {
    return cause["field"].text().starts_with("spec") && cause["reason"].text() == "FieldValueForbidden";
  };
  return object.kind == Kind::Pod && !object.owner && !response.ok() &&
         ranges::any_of(response.body["details"]["causes"].items(), is_immutable);
}

Client::Patch patch_type_for(Kind kind) {
  return info(kind).is_custom_resource ? Client::Patch::Merge : Client::Patch::Strategic;
}

Client::Client(Call& call) : call_(call), printer_(printer_for(call)) {
  const std::string mode = call.args.text("dry-run", "none");
  is_local_ = mode == "client" || mode == "true";
  if (!is_local_ && mode != "server" && mode != "none" && mode != "false") {
    throw Error(fmt::format(R"(Invalid dry-run value ({}). Must be "none", "server", or "client".)", mode));
  }
  if (is_local_ || mode == "server") dry_run_note_ = is_local_ ? " (dry run)" : " (server dry run)";
  if (call.args.on("record"))
    call.warn("Flag --record has been deprecated, --record will be removed in the future");
}

Response Client::send(Request request) const {
  request.query["fieldValidation"] = field_validation(call_);
  if (is_dry_run()) request.query["dryRun"] = "All";
  Response response = handle(call_.cluster(), request);
  for (const std::string& warning : response.warnings) call_.warn("Warning: {}", warning);
  return response;
}

Response Client::create(Kind kind, const Value& json) const {
  if (is_local_) return {201, json};
  const Value& ns = json["metadata"]["namespace"];
  return send({"POST", path_of({kind, ns.empty() ? namespace_of(call_) : ns.text()}), {}, json});
}

Response Client::replace(const Object& object, const Value& json) const {
  return is_local_ ? Response{200, json} : send({"PUT", path_of(route_of(object)), {}, json});
}

Response Client::patch(const Object& object, const Value& changes, Patch type,
                       std::string subresource) const {
  if (!is_local_) {
    return send({"PATCH",
                 path_of(route_of(object, std::move(subresource))),
                 {},
                 changes,
                 patch_formats[static_cast<int>(type)]});
  }
  if (type == Patch::Json) return {200, json_patch(object.json, changes)};
  return {200, type == Patch::Merge ? merge_patch(object.json, changes)
                                    : strategic_merge_patch(object.kind, object.json, changes)};
}

Response Client::remove(const Object& object, const Value& options) const {
  return is_local_ ? Response{200, object.json} : send({"DELETE", path_of(route_of(object)), {}, options});
}

void Client::report(const Value& object, std::string_view outcome) {
  if (call_.args.on("record") && !is_dry_run()) record_cause(call_, object);
  if (!printer_) return call_.say("{} {}{}", full_name(object), outcome, dry_run_note_);
  if (printed_++ > 0 && call_.args.text("output") == "yaml") call_.say("---");
  call_.out += printer_(object);
}

}  // namespace berth::shell
