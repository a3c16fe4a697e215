#include "base/parsing/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "base/limits.hpp"

namespace berth {
namespace {

constexpr std::string_view list_suffix = "List";

void check_depth(std::int64_t depth, int line) {
  if (depth <= limits::nesting) return;
  throw Error(Problem{.cause = fmt::format("nested deeper than the limit of {} levels", limits::nesting),
                      .line = line});
}

}  // namespace

Builder::Built Builder::measure(Value scalar, int line) {
  scalar.set_line(line);
  const Extent extent{std::ssize(scalar.text()) + 2, 0};
  return {std::move(scalar), extent};
}

void Builder::open(Value::Type type, int line) {
  check_depth(std::ssize(open_) + 1, line);
  const bool is_map = type == Value::Type::Map;
  const bool streams = !is_map && starts_list_items();
  open_.push_back({.is_map = is_map,
                   .line = line,
                   .first = is_map ? members_.size() : items_.size(),
                   .streams = streams});
}

Builder::Built Builder::close() {
  const Frame frame = open_.back();
  open_.pop_back();
  Value value = frame.is_map ? take_map(frame) : take_array(frame);
  value.set_line(frame.line);
  bytes_ -= frame.extent.bytes - Frame{}.extent.bytes;  // `add` counts the contents again.
  return {std::move(value), frame.extent};
}

Value Builder::take_map(const Frame& frame) {
  const auto written = std::span(members_).subspan(frame.first);
  Value map = Value::map(written);
  const bool repeats_a_key = map.members().size() < written.size();
  if (repeats_a_key && !frame.has_merged && sink_.warnings) warn_of_repeats(written);
  while (members_.size() > frame.first) members_.pop_back();
  return map;
}

Value Builder::take_array(const Frame& frame) {
  const auto start = items_.begin() + static_cast<std::ptrdiff_t>(frame.first);
  std::vector<Value> items(std::make_move_iterator(start), std::make_move_iterator(items_.end()));
  items_.erase(start, items_.end());
  return Value::array(std::move(items));
}

void Builder::key(std::string_view name, int line) {
  members_.emplace_back(name, Value()).value.set_line(line);
  open_.back().has_key = true;
  charge(open_.back(), {std::ssize(name) + 2, 0}, line);
}

void Builder::merge_key(int line) {
  key("<<", line);
  open_.back().merging = true;
  open_.back().has_merged = true;
}

void Builder::add(Built built) {
  if (open_.empty()) return finish_document(std::move(built.value));
  Frame& frame = open_.back();
  if (frame.streams) return stream(std::move(built.value));
  const int line = frame.is_map ? members_.back().value.line() : built.value.line();
  check_depth(std::ssize(open_) + built.extent.depth, line);
  charge(frame, built.extent, line);
  built.value.set_line(line);
  frame.has_key = false;
  if (!frame.is_map) {
    items_.push_back(std::move(built.value));
  } else if (std::exchange(frame.merging, false)) {
    members_.pop_back();
    merge(built.value, line);
  } else {
    members_.back().value = std::move(built.value);
  }
}

void Builder::charge(Frame& frame, Extent extent, int line) {
  frame.extent = {frame.extent.bytes + extent.bytes, std::max(frame.extent.depth, extent.depth + 1)};
  bytes_ += extent.bytes;
  if (bytes_ <= limits::object_bytes) return;
  throw Error(Problem{.cause = fmt::format("an object is larger than the limit of {} MiB, aliases included",
                                           limits::object_bytes >> 20),
                      .line = line},
              Error::Reason::RequestEntityTooLarge);
}

/// As in kubectl, and unlike the YAML specification, merged members replace those written above them.
void Builder::merge(const Value& source, int line) {
  const auto maps = source.is_array() ? source.items() : std::span(&source, 1);
  for (auto map = maps.rbegin(); map != maps.rend(); ++map) {
    if (!map->is_map()) throw Error(Problem{.cause = "<< takes a map or a list of maps", .line = line});
    members_.insert(members_.end(), map->members().begin(), map->members().end());
  }
}

void Builder::warn_of_repeats(std::span<const Member> members) const {
  std::map<std::string_view, int> lines;
  for (const auto& [name, value] : members) {
    const auto [earlier, is_new] = lines.emplace(name, value.line());
    if (is_new) continue;
    sink_.warnings->push_back(
        {.cause = fmt::format("duplicate key \"{}\" replaces the one on line {}", name, earlier->second),
         .mend = open_.empty() && name == "kind" ? "put a line of --- between two objects" : "",
         .line = value.line()});
  }
}

/// A member that the document's own map has had so far.
const Value& Builder::top_level(std::string_view key) const {
  static const Value absent;
  const auto found =
      std::find_if(members_.begin(), members_.end(), [&](const Member& member) { return member.key == key; });
  return found == members_.end() ? absent : found->value;
}

bool Builder::starts_list_items() const {
  if (open_.empty()) return sink_.splits_arrays;
  if (!sink_.split_lists || open_.size() != 1 || !open_[0].is_map || members_.back().key != "items")
    return false;
  const Value& kind = top_level("kind");
  return kind.is_null() || kind.text().ends_with(list_suffix);
}

void Builder::stream(Value item) {
  const Value& kind = top_level("kind");
  const Value& version = top_level("apiVersion");
  if (waiting_.empty() && (item.has("kind") || (!kind.is_null() && !version.is_null()))) {
    hand_over(std::move(item), kind, version);
  } else {
    waiting_.push_back(std::move(item));
  }
}

void Builder::finish_document(Value document) {
  bytes_ = 0;
  if (!sink_.split_lists) return sink_.each(std::move(document));
  if (sink_.envelope) *sink_.envelope = document;
  for (Value& item : std::exchange(waiting_, {})) {
    hand_over(std::move(item), document["kind"], document["apiVersion"]);
  }
  // All the items of an array have been handed over.
  if (!sink_.splits_arrays || !document.is_array()) hand_over(std::move(document), {}, {});
}

void Builder::hand_over(Value object, const Value& list_kind, const Value& list_version) const {
  if (object.is_null()) return;
  // The API server leaves the kind out of the items of a PodList.
  const std::string_view kind = list_kind.text();
  if (object.is_map() && !object.has("kind") && kind.ends_with(list_suffix) && kind != list_suffix) {
    object.set("kind", kind.substr(0, kind.size() - list_suffix.size()));
    if (!object.has("apiVersion")) object.set("apiVersion", list_version);
  }
  const Value* items = object.find("items");
  const bool may_be_list = !object.has("kind") || object["kind"].text().ends_with(list_suffix);
  if (!items || !(items->is_array() || items->is_null()) || !may_be_list)
    return sink_.each(std::move(object));
  for (const Value& item : items->items()) hand_over(item, object["kind"], object["apiVersion"]);
}

}  // namespace berth
