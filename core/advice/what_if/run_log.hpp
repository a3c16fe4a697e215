#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cluster/cluster.hpp"

namespace berth::forecast {

/// One line of a timeline.
struct Moment {
  friend bool operator==(const Moment&, const Moment&) = default;

  Time at;
  /// A word for programs, such as "evicted". docs/json.md lists them.
  std::string_view event;
  /// "Pod default/web".
  std::string object;
  std::string node;
  /// A sentence for people.
  std::string text;
};

/// Turns a cluster's changes into a timeline, and into lists of the pods that moved.
class RunLog {
 public:
  static constexpr std::int64_t every_moment = INT64_MAX;

  /// It tells of pods and nodes until it has `most_moments`, not counting those of pods that have gone.
  explicit RunLog(std::int64_t most_moments = every_moment) : room_(most_moments) {}

  void observe(const Change& change, const Cluster& cluster);

  std::vector<Moment> moments;
  /// As they last were before they began to stop.
  std::vector<Ptr<Pod>> departed;
  std::vector<Ptr<Pod>> placed;
  /// The pods that have waited for a node, and still do.
  std::set<Key> waiting;
  /// The most nodes at once. 0 unless one has joined.
  std::int64_t most_nodes = 0;

 private:
  void list_pod(const Ptr<Pod>& before, const Ptr<Pod>& after);
  void tell_of_pod(const Ptr<Pod>& before, const Ptr<Pod>& after, Time now);
  void tell_of_node(const Ptr<Node>& before, const Ptr<Node>& after, Time now);
  void tell_of_arrival(const Object& node, Time now);
  void tell(Moment moment);
  /// ", in place of web-5 from n1", or nothing.
  std::string say_predecessor(const Pod& pod);

  std::int64_t room_;
  /// The departed pods that no other has replaced yet, by the uid of their controller.
  std::map<std::string, std::vector<Ptr<Pod>>> unreplaced_;
};

}  // namespace berth::forecast
