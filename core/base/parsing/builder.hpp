#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/value.hpp"

namespace berth {

/// Where a parser's documents go.
struct DocumentSink {
  std::function<void(Value)> each;
  /// Whether the items of a List are handed over in its place.
  bool split_lists = false;
  /// Whether a document that is a bare array counts as a List.
  bool splits_arrays = false;
  std::vector<Problem>* warnings = nullptr;
  /// Gets what is left of a List that is split.
  Value* envelope = nullptr;
  /// Is set if the text has the logs that `kubectl cluster-info dump` puts between its lists.
  bool* has_logs = nullptr;
};

/// Turns a parser's events into documents, within the limits on nesting and size.
class Builder {
 public:
  /// What a value costs against the limits, each time that an alias repeats it.
  struct Extent {
    std::int64_t bytes = 0;
    int depth = 0;
  };
  struct Built {
    Value value;
    Extent extent;
  };

  explicit Builder(const DocumentSink& sink) : sink_(sink) {}

  void open(Value::Type type, int line);
  /// The map or array that was opened last. The caller goes on to `add` it.
  Built close();
  void key(std::string_view name, int line);
  /// YAML's `<<`: the next value's members join the open map.
  void merge_key(int line);
  void add(Built built);
  void add_scalar(Value scalar, int line) { add(measure(std::move(scalar), line)); }

  static Built measure(Value scalar, int line);
  bool expects_key() const { return !open_.empty() && open_.back().is_map && !open_.back().has_key; }

 private:
  struct Frame {
    bool is_map;
    int line;
    /// Where its contents start, in `members_` or `items_`.
    std::size_t first;
    Extent extent = {2, 1};
    bool has_key = false;
    bool merging = false;
    bool has_merged = false;
    /// The `items` of a List.
    bool streams = false;
  };

  const Value& top_level(std::string_view key) const;
  bool starts_list_items() const;
  void charge(Frame& frame, Extent extent, int line);
  void merge(const Value& source, int line);
  Value take_map(const Frame& frame);
  Value take_array(const Frame& frame);
  void warn_of_repeats(std::span<const Member> members) const;
  void stream(Value item);
  void finish_document(Value document);
  void hand_over(Value object, const Value& list_kind, const Value& list_version) const;

  const DocumentSink& sink_;
  std::vector<Frame> open_;
  /// The contents of every open map and array, outermost first.
  std::vector<Member> members_;
  std::vector<Value> items_;
  /// Items that wait to learn their kind from a List that states its own after them.
  std::vector<Value> waiting_;
  /// The size so far of the object being read.
  std::int64_t bytes_ = 0;
};

}  // namespace berth
