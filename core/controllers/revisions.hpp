#pragma once

#include <string>

#include "api/workload.hpp"
#include "store/registry.hpp"

namespace berth {

/// The name of the ControllerRevision that holds a StatefulSet's or DaemonSet's present template. It
/// is made if need be, and becomes the newest. A dump may come without its revisions: the first is
/// then called `presumed`, if that is given, so that its pods do not look out of date.
std::string current_revision(Registry& api, const Workload& workload, const std::string& presumed);

/// The template in a revision, or the present one if that revision is unknown.
Value template_of_revision(const Registry& api, const Workload& workload, const std::string& revision);

}  // namespace berth
