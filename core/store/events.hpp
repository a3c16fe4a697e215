#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "store/registry.hpp"

namespace berth {

struct Notice {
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
class EventRecorder {
 public:
  void record(Registry& api, const Object& about, Notice notice);
  /// Takes note of an Event that a client created, so that it too makes way for newer ones.
  void adopt(Registry& api, const Object& event);

 private:
  /// What one source has lately said about one object.
  struct Chatter {
    struct Said {
      std::string reason;
      std::uint64_t message_hash;
      std::string event_name;
      Time at;
    };

    double allowance;
    Time updated;
    std::vector<Said> said;
  };

  struct Kept {
    std::string ns;
    std::string name;
    std::uint64_t chatter;
  };

  void keep(Registry& api, Kept event);

  std::unordered_map<std::uint64_t, Chatter> chatter_;
  std::deque<Kept> kept_;
  std::int64_t latest_stamp_ = 0;
};

}  // namespace berth
