#include <fmt/core.h>

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <filesystem>

#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "outputs/outputs.hpp"

namespace berth::outputs {
namespace {

/// In a message, brackets would make a link, and braces a placeholder.
Value plain_message(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '[' || letter == ']' || letter == '\\') escaped += '\\';
    if (letter == '{' || letter == '}') escaped += letter;
    escaped += letter;
  }
  return {{"text", escaped}};
}

std::string uri_of(const std::filesystem::path& file) {
  const std::string path =
      boost::urls::encode(file.lexically_normal().string(), boost::urls::unreserved_chars + '/');
  return file.is_absolute() ? "file://" + path : path;
}

Value location_of(const Finding& finding) {
  Value location = Value::map();
  if (is_in_a_file(finding)) {
    location.set("physicalLocation", {{"artifactLocation", {{"uri", uri_of(finding.source.file)}}},
                                      {"region", {{"startLine", std::max(finding.source.line, 1)}}}});
  }
  if (!finding.object.empty())
    location.edit("logicalLocations").push({{"fullyQualifiedName", finding.object}, {"kind", "resource"}});
  return location;
}

Value result_of(const Finding& finding, std::size_t rule_index) {
  const std::uint64_t identity =
      stable_hash(finding.path, stable_hash(finding.object, stable_hash(finding.rule)));
  Value result{{"ruleId", finding.rule},
               {"ruleIndex", rule_index},
               {"level", name_of(finding.severity)},
               {"message", plain_message(whole_message(finding))},
               {"partialFingerprints", {{"berth/v1", fmt::format("{:016x}", identity)}}}};
  if (const Value location = location_of(finding); !location.empty()) result.edit("locations").push(location);
  if (finding.is_accepted())
    result.edit("suppressions").push({{"kind", "external"}, {"justification", finding.accepted_because}});
  return result;
}

}  // namespace

std::string sarif(const Answer& answer) {
  std::vector<std::string> rules;
  Value results = Value::array();
  for (const Finding& finding : reported_findings(answer)) {
    if (!contains(rules, finding.rule)) rules.push_back(finding.rule);
    results.push(result_of(finding, std::find(rules.begin(), rules.end(), finding.rule) - rules.begin()));
  }
  const Value driver{
      {"name", "Berth"},
      {"version", BERTH_VERSION},
      {"rules", Value::array(map_to(rules, [](const std::string& rule) { return Value{{"id", rule}}; }))}};
  const Value invocation{{"executionSuccessful", true}, {"exitCode", static_cast<int>(answer.status)}};
  const Value run{
      {"tool", {{"driver", driver}}}, {"invocations", Value::array({invocation})}, {"results", results}};
  const Value log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                  {"version", "2.1.0"},
                  {"runs", Value::array({run})}};
  return to_json(log, 2) + "\n";
}

}  // namespace berth::outputs
