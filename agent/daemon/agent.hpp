#pragma once

#include "daemon/facts.hpp"

namespace berth::daemon {

/// One look at the host.
Facts look_once(Settings settings);

/// Runs until SIGTERM or SIGINT. SIGHUP loads the settings again. Throws Error.
void run(const Invocation& invocation, Settings settings);

}  // namespace berth::daemon
