#pragma once

#include <optional>

#include "client/kubeconfig.hpp"

namespace berth::sandbox {

/// Serves the site on loopback until it is killed, and with it a view of `cluster`, if there is one.
/// Throws Error if it cannot start.
void serve(int port, const std::optional<client::Kubeconfig>& cluster);

}  // namespace berth::sandbox
