#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>

#include "cluster/cluster.hpp"
#include "server/database.hpp"
#include "server/slice.hpp"

namespace berth::server {

using Clock = std::function<Time()>;

/// A cluster on a real clock, which between transactions holds nothing that has not been saved.
///
/// When a transaction fails, the store goes back to what was saved and the controllers stop. Once the
/// disk takes writes again they start afresh, as after a restart, so every node gets a full grace period.
class DurableCluster {
 public:
  /// Starts from what was saved, and from the objects in `files` that no earlier start has taken in.
  DurableCluster(Database& database, const Loaded& files, ClusterOptions options, Clock clock,
                 Meter meter = processor_time);

  /// For reads only. Its address never changes.
  Cluster& cluster() { return cluster_; }
  /// Why changes cannot be saved. Absent while they can.
  const std::optional<std::string>& fault() const { return fault_; }

  /// Moves the clock on, calls `write`, gives the controllers a Slice and saves the outcome. If that
  /// returns false, none of it has happened. `bytes` is the size of the requests behind it.
  bool transact(const std::function<void(Cluster&)>& write, std::size_t bytes = 0);
  /// The same, but the controllers hear of it only in the next transaction. For when they are behind anyway.
  bool transact_ahead(const std::function<void(Cluster&)>& write, std::size_t bytes);
  bool is_behind() const { return cluster_.world().pace.is_behind; }
  /// How soon the next transaction is due, even if there is nothing to write.
  Duration time_to_next() const;

 private:
  KubernetesVersion version_for(const ChosenVersion& chosen) const;
  /// Whether a start waits until the controllers have done all that they can.
  enum class Settle : bool { No, Yes };

  void start(Loaded files, Settle settle);
  std::vector<Note> notes_on_owners(const Cluster& cluster, std::span<const Change> changes);
  /// Saves what `change` does, or else takes it back.
  bool commit(const std::function<void()>& change, std::size_t bytes);
  void move_clock();
  void roll_back(const std::exception& cause);
  void trim_log();

  Database& database_;
  ClusterOptions options_;
  Features features_;
  Clock clock_;
  Meter meter_;
  Cluster cluster_;
  std::int64_t saved_version_;
  Time last_active_;
  Time leases_renewed_ = {};
  std::optional<std::string> fault_;
  /// The uids of deleted owners whose dependents may still be there, as they are noted in the database.
  std::set<std::string> gone_owners_;
  /// The last version and the size of each transaction in the log that had requests behind it.
  std::deque<std::pair<std::int64_t, std::size_t>> sizes_;
  std::size_t logged_bytes_ = 0;
};

}  // namespace berth::server
