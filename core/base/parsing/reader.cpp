#include "base/parsing/reader.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/parsing/chatter.hpp"
#include "base/parsing/parsers.hpp"
#include "base/parsing/slips.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace berth {
namespace {

void check_size(std::string_view text) {
  if (static_cast<std::uint64_t>(text.size()) <= limits::input_bytes) return;
  throw Error(
      Problem{.cause = fmt::format("the input is larger than the limit of {} MiB", limits::input_bytes >> 20),
              .mend = limits::in_browser ? "trim the dump with `berth snapshot`" : ""},
      Error::Reason::RequestEntityTooLarge);
}

/// Like kubectl, reads JSON for as long as the text is that, and the rest as YAML.
void read_utf8(std::string_view text, const DocumentSink& sink) {
  // A List may prove not to be JSON when some of its items have been handed over already.
  std::int64_t handed_over = 0;
  DocumentSink counted = sink;
  counted.each = [&](Value document) {
    ++handed_over;
    sink.each(std::move(document));
  };
  Unread unread{text};
  std::optional<Problem> json_problem;
  skip_chatter(unread, sink);
  while (!json_problem && trim(unread.text).starts_with('{')) {
    handed_over = 0;
    json_problem = read_json_value(unread, counted);
    skip_chatter(unread, sink);
  }
  if (json_problem && json_problem->type == Problem::Type::CutShort) {
    json_problem->mend = "the file is cut short, or a closing bracket is missing";
    throw Error(*json_problem);
  }
  std::int64_t to_skip = json_problem ? handed_over : 0;
  counted.each = [&](Value document) {
    if (to_skip-- <= 0) sink.each(std::move(document));
  };
  std::optional<Problem> yaml_problem;
  for (Unread rest = unread; !yaml_problem && !rest.text.empty(); skip_chatter(rest, sink))
    yaml_problem = read_yaml_stream(take_until_logs(rest), counted);
  if (!yaml_problem) return;
  const bool meant_as_json = json_problem && trim(trim(unread.text).substr(1)).starts_with('"');
  throw Error(meant_as_json ? *json_problem : *yaml_problem);
}

void read(std::string_view text, const DocumentSink& sink) {
  check_size(text);
  std::string converted;
  text = as_utf8(text, converted);
  try {
    read_utf8(text, sink);
  } catch (Error& error) {
    diagnose(error, text);
    throw;
  }
}

}  // namespace

std::string_view as_utf8(std::string_view text, std::string& converted) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) text = converted = from_utf16(text);
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  return text;
}

void read_documents(std::string_view text, const std::function<void(Value)>& each,
                    std::vector<Problem>* warnings) {
  read(text, {.each = each, .split_lists = true, .warnings = warnings});
}

void read_documents(std::string_view text, const DocumentSink& sink) { read(text, sink); }

Value parse_json(std::string_view text) {
  Value parsed;
  Unread unread{text};
  if (auto problem = read_json_value(unread, {[&](Value value) { parsed = std::move(value); }})) {
    throw Error(*problem);
  }
  if (!unread.text.empty())
    throw Error(Problem{.cause = "invalid JSON: text follows the value", .line = unread.line});
  return parsed;
}

Value parse_json_list(std::string_view text) {
  Value list;
  Value items = Value::array();
  Unread unread{text};
  const DocumentSink sink{
      .each = [&](Value item) { items.push(std::move(item)); }, .split_lists = true, .envelope = &list};
  if (auto problem = read_json_value(unread, sink)) throw Error(*problem);
  if (!list["kind"].text().ends_with("List")) throw Error("expected a List");
  list.set("items", std::move(items));
  return list;
}

Value parse_yaml(std::string_view text) {
  Value parsed;
  read(text, {[&](Value document) {
         if (document.is_null()) return;
         if (!parsed.is_null()) {
           throw Error(
               Problem{.cause = "expected one document, but a second starts here", .line = document.line()});
         }
         parsed = std::move(document);
       }});
  return parsed;
}

}  // namespace berth
