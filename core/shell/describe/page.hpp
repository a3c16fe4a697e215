#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

#include "api/object_set.hpp"

namespace berth::describing {

/// A description in the making. A tab ends a cell, and a column is as wide as its widest cell in
/// one unbroken run of lines, which is how kubectl aligns them.
class Page {
 public:
  Page(const ObjectSet& all, Time at) : objects(all), now(at) {}

  /// One line, indented by `level`.
  template <class... Arguments>
  void line(int level, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    add(level, fmt::format(format, std::forward<Arguments>(arguments)...));
  }
  /// "Title:  value".
  void field(int level, std::string_view title, const Value& value);
  /// The same, unless the value is null or empty.
  void field_if_set(int level, std::string_view title, const Value& value);
  /// The first value beside the title and the others below it, or "<none>". Each value
  /// starts with `inset`.
  void list(int level, std::string_view title, const std::vector<std::string>& values,
            std::string_view inset = "");
  /// What follows is aligned apart from what came before.
  void end_block();
  std::string text() &&;
  /// With its tabs, as `kubectl rollout history` prints a template.
  std::string unaligned_text() const { return aligned_ + pending_; }

  const ObjectSet& objects;
  const Time now;

 private:
  void add(int level, std::string_view text);

  std::string aligned_;
  std::string pending_;
};

/// A scalar as Go prints it. Null is empty.
std::string shown(const Value& value);
std::string shown_or(const Value& value, std::string_view otherwise);
/// "Fri, 02 Jan 2026 03:04:05 +0000".
std::string long_time(const Value& timestamp);
/// "key=value" for each member.
std::vector<std::string> pairs_of(const Value& map);
/// A `LabelSelector`, or "<none>" for one that is empty.
std::string selector_text(const Value& selector);

void write_labels(Page& page, const Value& metadata, int level = 0, std::string_view inset = "");
void write_annotations(Page& page, const Value& metadata, int level = 0, std::string_view inset = "");
/// The name, and the namespace if there is one.
void write_name(Page& page, const Object& object);
void write_controller(Page& page, const Object& object);
/// A table of `status.conditions` with these members, if there are any.
void write_conditions(Page& page, const Object& object, const std::vector<std::string>& columns);
void write_events(Page& page, const Object& object);

}  // namespace berth::describing
