#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "api/node.hpp"
#include "controllers/controller.hpp"

namespace berth {

/// What can be filled on a simulated machine.
enum class Gauge : std::uint8_t { Memory, Disk, Inodes, Processes };

struct MachineState {
  struct Level {
    std::int64_t used;
    std::int64_t capacity;
  };

  bool kubelet_runs;
  bool connected;
  Level memory;
  Level disk;
  Level inodes;
  Level processes;
};

/// The simulated machines and their kubelets. A machine outlives its Node. The calls that name one
/// throw NotFound where there is none, and take effect at the cluster's next `react`.
class Kubelets final : public Clonable<Kubelets> {
 public:
  Kubelets(bool simulates_new_nodes, bool out_of_disk);

  void observe(const World& world, const Change& change) override;
  void sync(World& world, const Key& key) override;

  /// Puts a machine behind a Node that came from a file, in the state that the Node reports.
  void adopt(World& world, const Node& node);
  /// Renews the Leases that are due, so that they look right to whoever reads them next.
  void renew_leases(World& world);

  /// Starting a kubelet registers its Node again, if that was deleted.
  void start(World& world, const std::string& machine);
  void stop(World& world, const std::string& machine);
  void set_connected(World& world, const std::string& machine, bool connected);
  /// Sets how much is in use in all, by pods and by whatever else runs there.
  void fill(World& world, const std::string& machine, Gauge gauge, std::int64_t used);

  /// Absent where no machine of that name is simulated.
  std::optional<MachineState> state(const World& world, const std::string& machine) const;
  std::vector<std::string> machines() const;
};

}  // namespace berth
