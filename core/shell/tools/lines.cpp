#include "shell/tools/lines.hpp"

#include "base/lists.hpp"
#include "shell/language/words.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

using Lines = std::vector<std::string>;

void say_all(Call& call, std::span<const std::string> lines) {
  for (const std::string& line : lines) call.say("{}", line);
}

Lines fields_of(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char letter) { return letter == '\t' || letter == '\n'; }, ' ');
  Lines fields = split(text, " ");
  std::erase(fields, "");
  return fields;
}

std::size_t at_most(std::int64_t count, const Lines& lines) {
  return std::clamp<std::int64_t>(count, 0, std::ssize(lines));
}

/// What `sort -k FIRST[,LAST]` compares.
std::string sort_key(const std::string& line, const std::string& range) {
  if (range.empty()) return line;
  const Lines fields = fields_of(line);
  const auto ends = map_to(split(range, ","), parse_integer);
  if (ends[0] < 1 || ends.back() < ends[0])
    throw Error(fmt::format("invalid field specification '{}'", range));
  const std::size_t last = ends.size() > 1 ? at_most(*ends.back(), fields) : fields.size();
  return join(std::span(fields).first(last).subspan(at_most(*ends[0] - 1, fields)), " ");
}

/// The fields that an awk program prints. Zero is the whole line, and -1 the last field.
std::vector<std::int64_t> printed_fields(std::string_view program) {
  const auto unsupported = [] { return Error("the only program here is '{print $N, ...}'"); };
  std::string text(program);
  std::erase(text, ' ');
  std::string_view rest = text;
  if (!take(rest, "{print$") || !rest.ends_with('}')) throw unsupported();
  return map_to(split(rest.substr(0, rest.size() - 1), ",$"), [&](const std::string& field) -> std::int64_t {
    if (field != "NF" && parse_integer(field) < 0) throw unsupported();
    return parse_integer(field).value_or(-1);
  });
}

}  // namespace

std::string text_from(const Call& call, std::size_t first) {
  const auto paths = std::span(call.args.words).subspan(first);
  if (paths.empty()) return std::string(call.input);
  return join(map_to(paths, [&](const std::string& path) { return call.read(path); }), "");
}

std::vector<std::string> lines_from(const Call& call, std::size_t first) {
  Lines lines = split(text_from(call, first), "\n");
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

void verbs::head(Call& call) {
  const Lines lines = lines_from(call);
  const std::int64_t count = call.args.integer("lines").value_or(10);
  const bool from_end = call.args.text("lines").starts_with('-');
  say_all(call, std::span(lines).first(at_most(from_end ? std::ssize(lines) + count : count, lines)));
}

void verbs::tail(Call& call) {
  const Lines lines = lines_from(call);
  const std::int64_t count = call.args.integer("lines").value_or(10);
  if (call.args.text("lines").starts_with('+'))
    return say_all(call, std::span(lines).subspan(at_most(count - 1, lines)));
  // As in GNU's, -2 means the same as 2.
  const std::int64_t size = std::ssize(lines);
  say_all(call, std::span(lines).last(std::abs(std::clamp(count, -size, size))));
}

void verbs::wc(Call& call) {
  const std::string text = text_from(call);
  const std::array<std::pair<std::string_view, std::int64_t>, 3> counts{
      {{"lines", std::count(text.begin(), text.end(), '\n')},
       {"words", std::ssize(fields_of(text))},
       {"bytes", std::ssize(text)}}};
  const auto asked = ranges::count_if(counts, [&](const auto& each) { return call.args.on(each.first); });
  Lines cells;
  for (const auto& [flag, count] : counts) {
    if (asked == 0 || call.args.on(flag)) cells.push_back(fmt::format("{:{}}", count, asked == 1 ? 1 : 7));
  }
  if (call.args.words.size() == 1) cells.push_back(call.args.words[0]);
  call.say("{}", join(cells, " "));
}

void verbs::sort(Call& call) {
  using Keyed = std::tuple<std::int64_t, std::string, std::string>;
  std::vector<Keyed> keyed = map_to(lines_from(call), [&](const std::string& line) {
    const std::string key = sort_key(line, call.args.text("key"));
    if (!call.args.on("numeric-sort")) return Keyed(0, key, line);
    const std::string_view start = trim(key);
    return Keyed(parse_integer(start.substr(0, start.find_first_not_of("-0123456789"))).value_or(0), "",
                 line);
  });
  std::sort(keyed.begin(), keyed.end());
  if (call.args.on("unique")) {
    const auto same_key = [](const Keyed& left, const Keyed& right) {
      return std::get<0>(left) == std::get<0>(right) && std::get<1>(left) == std::get<1>(right);
    };
    keyed.erase(std::unique(keyed.begin(), keyed.end(), same_key), keyed.end());
  }
  if (call.args.on("reverse")) std::reverse(keyed.begin(), keyed.end());
  for (const Keyed& each : keyed) call.say("{}", std::get<2>(each));
}

void verbs::uniq(Call& call) {
  const Lines lines = lines_from(call);
  for (auto start = lines.begin(); start != lines.end();) {
    const auto end =
        std::find_if(start, lines.end(), [&](const std::string& line) { return line != *start; });
    call.say("{}{}", call.args.on("count") ? fmt::format("{:7} ", end - start) : "", *start);
    start = end;
  }
}

void verbs::awk(Call& call) {
  const auto numbers = printed_fields(call.args.words.empty() ? "" : call.args.words[0]);
  for (const std::string& line : lines_from(call, 1)) {
    Lines fields = fields_of(line);
    fields.insert(fields.begin(), line);
    const auto field_at = [&](std::int64_t number) -> std::string {
      if (number < 0) return fields.back();
      return number < std::ssize(fields) ? fields[number] : "";
    };
    call.say("{}", join(map_to(numbers, field_at), " "));
  }
}

}  // namespace berth::shell
