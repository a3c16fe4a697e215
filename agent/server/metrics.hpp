#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <string>

#include "store/store.hpp"

namespace berth::server {

/// What `/metrics` reports, in Prometheus' text format.
class Metrics {
 public:
  struct Gauges {
    std::size_t connections;
    std::size_t watches;
    bool can_save;
  };

  void count(int status, std::chrono::duration<double> took);
  std::string text(const Store& store, const Gauges& gauges) const;

 private:
  static constexpr std::array bounds{0.001, 0.005, 0.02, 0.1, 0.5, 2.5};

  std::map<int, std::int64_t> by_status_;
  /// How many requests took at most each of `bounds`.
  std::array<std::int64_t, bounds.size()> within_{};
  std::int64_t requests_ = 0;
  double seconds_ = 0;
};

}  // namespace berth::server
