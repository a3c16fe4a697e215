#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/registry.hpp"

namespace berth {

struct Event {
  enum class Type : std::uint8_t { Normal, Warning };

  Type type;
  std::string_view reason;
  std::string message;
  /// The reporting component, such as "replicaset-controller".
  std::string_view source;
  /// The part of the object that it is about, such as "spec.containers{main}".
  std::string field_path = {};
};

/// Writes Events as Kubernetes' components do: a repeat raises a count, many similar ones are
/// combined, a flood about one object is thinned out, and only the newest are kept.
///
/// An Event reaches the store only at `publish`. Most of those in a large burst have made way for newer
/// ones by then, and are never built.
class EventRecorder {
 public:
  void record(Registry& api, const Object& about, Event event);
  /// Takes note of an Event that a client created, so that it too makes way for newer ones.
  void adopt(Registry& api, const Object& event);
  /// Writes what has been recorded since the last call.
  void publish(Registry& api);

 private:
  /// What one source has lately said about one object.
  struct History {
    struct Entry {
      std::uint64_t reason_hash;
      std::uint64_t message_hash;
      /// Counts every event that was ever kept.
      std::int64_t number;
      Time at;
    };

    double allowance;
    Time updated;
    std::vector<Entry> entries;
  };

  /// What the store has yet to hear of an event.
  struct Draft {
    Value json(const std::string& ns, const std::string& name) const;

    Value about;
    Event::Type type;
    std::string reason;
    std::string message;
    std::string source;
    std::string field_path;
    /// The time in nanoseconds, made unique. It ends the name, so an object's events list in their order.
    std::int64_t stamp;
    Time first;
    Time last;
    std::int64_t count = 0;
  };

  struct Kept {
    std::string ns;
    /// Empty until it is published.
    std::string name;
    std::uint64_t history;
  };

  std::optional<std::int64_t> repeated(const Registry& api, History& history, const History::Entry& incoming);
  void keep(Registry& api, Kept event);
  Kept& kept(std::int64_t number) { return kept_[number / page_size][number % page_size]; }

  static constexpr int page_size = 64;

  SharedMap<std::uint64_t, History> histories_;
  /// The events from number `dropped_` up to `recorded_`, in pages.
  SharedMap<std::int64_t, std::array<Kept, page_size>> kept_;
  std::int64_t dropped_ = 0;
  std::int64_t recorded_ = 0;
  /// By number.
  std::map<std::int64_t, Draft> drafts_;
  std::int64_t latest_stamp_ = 0;
};

}  // namespace berth
