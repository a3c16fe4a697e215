#pragma once

#include "http/message.hpp"
#include "rest/http.hpp"

// What the server does for Helm's sake.
namespace berth::server {

/// Throws Error, with the flag to give, if Helm asks for server-side apply.
void refuse_helms_apply(const http::Request& request);

/// Helm waits for a hook or a test to end, and a simulated pod that is no Job's runs for ever. So if the
/// request creates such a pod, this has it end as a Job's would.
void let_hook_pod_end(Request& request);

}  // namespace berth::server
