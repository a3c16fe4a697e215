#include "rest/status.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

using enum Error::Reason;

struct Refusal {
  int code;
  std::string_view reason;
};

/// In the order of `Error::Reason`.
constexpr std::array<Refusal, 12> refusals{{
    {400, "BadRequest"},
    {422, "Invalid"},
    {403, "Forbidden"},
    {404, "NotFound"},
    {409, "AlreadyExists"},
    {409, "Conflict"},
    {410, "Expired"},
    {405, "MethodNotAllowed"},
    {415, "UnsupportedMediaType"},
    {413, "RequestEntityTooLarge"},
    {429, "TooManyRequests"},
    {500, "InternalError"},
}};

/// A cause's reason, by the words that it starts with.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> field_reasons{{
    {"Required value", "FieldValueRequired"},
    {"Duplicate value", "FieldValueDuplicate"},
    {"Unsupported value", "FieldValueNotSupported"},
    {"Forbidden", "FieldValueForbidden"},
    {"Not found", "FieldValueNotFound"},
    {"Too long", "FieldValueTooLong"},
    {"Too many", "FieldValueTooMany"},
}};

Value cause_of(const Problem& problem) {
  const auto known =
      ranges::find_if(field_reasons, [&](const auto& each) { return problem.cause.starts_with(each.first); });
  return {{"reason", known == field_reasons.end() ? "FieldValueInvalid" : known->second},
          {"message", problem.cause},
          {"field", unless_empty(problem.path)},
          {"mend", unless_empty(problem.mend)},
          {"line", problem.line > 0 ? Value(problem.line) : Value()}};
}

bool is_unknown_field(const Problem& problem) { return problem.type == Problem::Type::UnknownField; }

std::string sentence(const Problem& problem) {
  return problem.path.empty() || is_unknown_field(problem) ? problem.cause
                                                           : problem.path + ": " + problem.cause;
}

std::string summary(const Error& error) {
  const auto parts =
      error.reason == Forbidden ? map_to(error.problems, &Problem::cause) : map_to(error.problems, sentence);
  const std::string all = join(parts, ", ");
  if (ranges::all_of(error.problems, is_unknown_field)) return "strict decoding error: " + all;
  return error.problems.size() > 1 ? "[" + all + "]" : all;
}

bool blames_fields(const Error& error) {
  return ranges::any_of(error.problems, [](const Problem& problem) { return !problem.path.empty(); });
}

std::string message_about(const Error& error, const Route& route) {
  const KindInfo& kind = info(route.kind);
  if (error.reason == Forbidden) {
    return fmt::format("{}{} is forbidden: {}", kind.qualified_plural(),
                       route.name.empty() ? "" : fmt::format(" \"{}\"", route.name), summary(error));
  }
  if (error.reason == Invalid && blames_fields(error)) {
    return fmt::format("{}{}{} \"{}\" is invalid: {}", kind.name, kind.group().empty() ? "" : ".",
                       kind.group(), route.name, summary(error));
  }
  if (error.reason == BadRequest && blames_fields(error)) {
    return fmt::format("{0} in version \"v1\" cannot be handled as a {0}: {1}", kind.name, summary(error));
  }
  return summary(error);
}

Value status(int code) {
  return {{"apiVersion", "v1"},
          {"kind", "Status"},
          {"metadata", Value::map()},
          {"status", code < 400 ? "Success" : "Failure"},
          {"code", code}};
}

}  // namespace

Response failure(int code, std::string_view reason, std::string message) {
  Value body = status(code);
  body.set("reason", reason);
  body.set("message", std::move(message));
  return {code, std::move(body)};
}

Response failure(const Error& error) {
  const auto& [code, reason] = refusals[static_cast<int>(error.reason)];
  if (error.reason == TooManyRequests) {
    Response response = failure(code, reason, error.problems.front().cause);
    const Value cause{{"reason", "DisruptionBudget"}, {"message", error.problems.back().cause}};
    response.body.set("details", {{"causes", Value::array({cause})}});
    return response;
  }
  Response response = failure(code, reason, summary(error));
  if (blames_fields(error) || !error.problems.front().mend.empty()) {
    response.body.set("details", {{"causes", Value::array(map_to(error.problems, cause_of))}});
  }
  return response;
}

Response failure(const Error& error, const Route& route) {
  Response response = failure(error);
  if (error.reason == TooManyRequests) return response;
  const std::string message = message_about(error, route);
  response.body.set("message", message);

  // What is missing may be the namespace of the object, and clients tell the two apart.
  const bool lacks_namespace = error.reason == NotFound && message.starts_with("namespaces \"");
  const Value subject =
      details_of(lacks_namespace && !route.ns.empty() ? Route{Kind::Namespace, "", route.ns} : route);
  const bool names_object =
      error.reason == Invalid
          ? blames_fields(error)
          : contains(std::array{Forbidden, NotFound, AlreadyExists, Conflict}, error.reason);
  if (!names_object) return response;
  Value& details = response.body.edit("details");
  for (const auto& [key, value] : subject.members()) details.set(key, value);
  if (error.reason == Invalid) details.set("kind", info(route.kind).name);
  return response;
}

Response success(int code, Value details) {
  Value body = status(code);
  if (!details.is_null()) body.set("details", std::move(details));
  return {code, std::move(body)};
}

Value details_of(const Route& route) {
  const KindInfo& kind = info(route.kind);
  return {{"name", unless_empty(route.name)}, {"group", unless_empty(kind.group())}, {"kind", kind.plural}};
}

}  // namespace berth
