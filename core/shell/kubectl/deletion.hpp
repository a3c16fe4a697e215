#pragma once

#include "shell/kubectl/resources.hpp"

namespace berth::shell {

/// Deletes objects by the call's flags, says so, and lets time pass until they have gone.
void delete_objects(Call& call, const std::vector<ObjectPtr>& objects, bool at_once);

/// Whether an object is no longer there. Another of the same name may be.
bool is_gone(const Cluster& cluster, const Object& object);

}  // namespace berth::shell
