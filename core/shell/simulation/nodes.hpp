#pragma once

#include <cstdint>
#include <string>

#include "api/selector.hpp"

namespace berth::shell {

/// A simulated machine, before it joins.
struct NewNode {
  /// Its Node, with the labels that a kubelet and a cloud provider would give it.
  Value json() const;

  std::string name;
  std::string zone = {};
  std::string region = "region-1";
  std::string cpu = "4";
  std::string memory = "8Gi";
  std::int64_t pods = 110;
  Labels labels = {};
};

}  // namespace berth::shell
