#pragma once

#include "shell/describe/page.hpp"

namespace berth::describing {

/// The containers of a pod's or a template's `spec`. `pod` is null for a template.
void write_containers(Page& page, const Value& spec, const Object* pod);
/// `owner` is a container or a pod's `spec`.
void write_seccomp(Page& page, int level, const Value& owner);
void write_resources(Page& page, int level, const Value& resources);
/// A pod's volumes are at level 0, and a template's at level 1.
void write_volumes(Page& page, const Value& spec, int level);
/// The "Type:" line and the details of a pod's volume or of a PersistentVolume's `spec`.
void write_volume_source(Page& page, const Value& volume);
void write_claim_spec(Page& page, int level, const Value& claim, bool is_whole);
void write_spread(Page& page, const Value& spec, int level);
/// "Node-Selectors" and "Tolerations".
void write_node_choice(Page& page, const Value& spec, int level);
void write_template(Page& page, const Value& pod_template);

// One for each kind. None writes events.
void write_pod(Page& page, const Object& object);
void write_node(Page& page, const Object& object);
void write_deployment(Page& page, const Object& object);
void write_replica_set(Page& page, const Object& object);
void write_stateful_set(Page& page, const Object& object);
void write_daemon_set(Page& page, const Object& object);
void write_job(Page& page, const Object& object);
void write_cron_job(Page& page, const Object& object);
void write_budget(Page& page, const Object& object);
void write_priority_class(Page& page, const Object& object);
void write_namespace(Page& page, const Object& object);
void write_quota(Page& page, const Object& object);
void write_limit_range(Page& page, const Object& object);
void write_service(Page& page, const Object& object);
void write_claim(Page& page, const Object& object);
void write_volume(Page& page, const Object& object);
void write_storage_class(Page& page, const Object& object);

}  // namespace berth::describing
