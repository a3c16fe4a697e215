#include "rest/call.hpp"

#include <fmt/core.h>

#include "api/intake/decode.hpp"
#include "api/patching/patch.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "rest/selection.hpp"

namespace berth::rest {
namespace {

using enum Error::Reason;

Error unsupported(std::string_view option, std::string_view value, std::string_view choices) {
  return Error(fmt::format(R"({}: Unsupported value: "{}": supported values: {})", option, value, choices),
               Invalid);
}

DryRun parse_dry_run(const std::string& text) {
  if (!text.empty() && text != "All") throw unsupported("dryRun", text, R"("All")");
  return text.empty() ? DryRun::No : DryRun::Yes;
}

Unknown field_validation(const Request& request) {
  const std::string asked = request.parameter("fieldValidation");
  if (asked.empty() || asked == "Warn") return Unknown::Warn;
  if (asked == "Strict") return Unknown::Refuse;
  if (asked == "Ignore") return Unknown::Ignore;
  throw unsupported("fieldValidation", asked, R"("", "Ignore", "Strict", "Warn")");
}

void require_type(std::string_view type, const Value& json) {
  if (!json.is_map()) throw Error(fmt::format("the body of the request must be a {}", type));
  if (json["kind"].empty() || json["kind"].text() == type) return;
  throw Error(fmt::format(R"({} in version "v1" cannot be handled as a {})", json["kind"].text(), type));
}

void match_route(const Route& route, Value& json) {
  Value& metadata = json.edit("metadata");
  if (!route.name.empty() && metadata["name"].text() != route.name) {
    throw Error(fmt::format("the name of the object ({}) does not match the name on the URL ({})",
                            metadata["name"].text(), route.name));
  }
  if (route.ns.empty()) return metadata.erase("namespace");
  if (!metadata["namespace"].empty() && metadata["namespace"].text() != route.ns) {
    throw Error("the namespace of the provided object does not match the namespace sent on the request");
  }
  metadata.set("namespace", route.ns);
}

Value patched(const schema::Struct& type, const Value& json, const Request& request) {
  const std::string& format = request.content_type;
  if (format == "application/json-patch+json") return json_patch(json, request.body);
  const bool strategic = format == "application/strategic-merge-patch+json";
  if (!strategic && format != "application/merge-patch+json") {
    throw Error(
        "the body of the request was in an unknown format - accepted media types include: "
        "application/json-patch+json, application/merge-patch+json, application/strategic-merge-patch+json",
        UnsupportedMediaType);
  }
  if (!request.body.is_map()) throw Error("a merge patch must be a JSON object");
  return strategic ? strategic_merge_patch(type, json, request.body) : merge_patch(json, request.body);
}

void check_preconditions(const Value& wanted, const Object& target) {
  const auto check = [&](std::string_view key, std::string_view title, std::string_view guess) {
    const Value& actual = target.json["metadata"][key];
    if (!wanted.has(key) || wanted[key] == actual) return;
    const KindInfo& kind = info(target.kind);
    throw Error(
        fmt::format(
            "Operation cannot be fulfilled on {0}{1}{2} \"{3}\": the {4} in the precondition ({5}) does "
            "not match the {4} in record ({6}). The object might have been {7}",
            kind.name, kind.group().empty() ? "" : ".", kind.group(), target.name, title, wanted[key].text(),
            actual.text(), guess),
        Conflict);
  };
  check("uid", "UID", "deleted and then recreated");
  check("resourceVersion", "ResourceVersion", "modified");
}

}  // namespace

DryRun Call::dry_run() const { return parse_dry_run(request.parameter("dryRun")); }

Value Call::decoded(Value json) {
  const KindInfo& kind = info(route.kind);
  require_type(kind.name, json);
  json.set("kind", kind.name);
  if (json["apiVersion"].empty()) json.set("apiVersion", kind.api_version);
  Decoded result = decode(std::move(json), {field_validation(request), world.features()}, warnings);
  const bool is_other_version =
      kind.is_custom_resource && result.json["apiVersion"].text() != kind.api_version;
  if (result.kind != route.kind || is_other_version) {
    throw Error(fmt::format("the API version in the data ({}) does not match the expected API version ({})",
                            result.json["apiVersion"].text(), kind.api_version));
  }
  match_route(route, result.json);
  return std::move(result.json);
}

Value Call::decoded_as(std::string_view type, Value json) {
  require_type(type, json);
  conform(schema::struct_named(type), json, field_validation(request), warnings);
  match_route(route, json);
  return json;
}

Value Call::revised() const {
  if (info(route.kind).is_custom_resource &&
      request.content_type == "application/strategic-merge-patch+json") {
    throw Error(
        "the body of the request was in an unknown format - accepted media types include: "
        "application/json-patch+json, application/merge-patch+json",
        UnsupportedMediaType);
  }
  return revised(schema::struct_of(route.kind), as_served(route.kind, *current()));
}

Value Call::revised(const schema::Struct& type, const Value& json) const {
  if (request.method == "PUT") return request.body;
  Value result = patched(type, json, request);
  // Small patches must not add up to an object that is too large or too deep to have been sent whole.
  parse_json(to_json(result));
  return result;
}

DeleteOptions Call::delete_options(const Value& body, const Object& target) const {
  Value given = body.is_null() ? Value::map() : body;
  if (const std::string asked = request.parameter("orphanDependents"); body.is_null() && !asked.empty())
    given.set("orphanDependents", asked != "0" && lower_case(asked) != "false");
  require_type("DeleteOptions", given);
  std::vector<Problem> ignored;
  conform(schema::struct_named("DeleteOptions"), given, Unknown::Ignore, ignored);
  check_preconditions(given["preconditions"], target);

  DeleteOptions options{.dry_run = dry_run()};
  for (const Value& each : given["dryRun"].items()) {
    if (parse_dry_run(each.text()) == DryRun::Yes) options.dry_run = DryRun::Yes;
  }
  options.grace_seconds = given.has("gracePeriodSeconds")
                              ? given["gracePeriodSeconds"].integer()
                              : parse_integer(request.parameter("gracePeriodSeconds"));
  constexpr std::array<std::string_view, 3> policies{"Background", "Foreground", "Orphan"};
  std::string policy = given["orphanDependents"].boolean() ? "Orphan" : given["propagationPolicy"].text();
  if (policy.empty()) policy = request.parameter("propagationPolicy");
  if (!policy.empty() && !contains(policies, policy)) {
    throw unsupported("propagationPolicy", policy, R"("Foreground", "Background", "Orphan", "nil")");
  }
  const bool orphans = !given.has("orphanDependents") && info(target.kind).orphans_by_default;
  using enum DeleteOptions::Propagation;
  options.propagation = named(policies, policy, orphans ? Orphan : Background);
  return options;
}

}  // namespace berth::rest
