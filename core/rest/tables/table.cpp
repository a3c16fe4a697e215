#include "rest/tables/table.hpp"

#include "api/lists.hpp"
#include "rest/tables/columns.hpp"

namespace berth {
namespace {

using namespace tables;

Columns columns_of(Kind kind) {
  switch (kind) {
    case Kind::Namespace: return {name(), text("Status", "status.phase"), age()};
    case Kind::PriorityClass:
      return {name(),
              number("Value", "value"),
              {"Global-Default", [](const Row& row) { return row.object.json["globalDefault"].boolean(); },
               "boolean"},
              age(),
              text("PreemptionPolicy", "preemptionPolicy")};
    case Kind::RuntimeClass: return {name(), text("Handler", "handler"), age()};
    case Kind::StorageClass: return storage_class_columns();
    case Kind::LimitRange: return {name(), text("Created At", "metadata.creationTimestamp")};
    case Kind::Node: return node_columns();
    case Kind::CSINode:
      return {name(),
              {"Drivers", [](const Row& row) { return row.spec["drivers"].items().size(); }, "integer"},
              age()};
    case Kind::PersistentVolume: return volume_columns();
    case Kind::PersistentVolumeClaim: return claim_columns();
    case Kind::Service: return service_columns();
    case Kind::PodDisruptionBudget:
      return {name(), text("Min Available", "spec.minAvailable", "N/A"),
              text("Max Unavailable", "spec.maxUnavailable", "N/A"),
              number("Allowed Disruptions", "status.disruptionsAllowed"), age()};
    case Kind::Deployment: return deployment_columns();
    case Kind::ReplicaSet:
    case Kind::ReplicationController: return replica_set_columns();
    case Kind::StatefulSet: return stateful_set_columns();
    case Kind::DaemonSet: return daemon_set_columns();
    case Kind::CronJob: return cron_job_columns();
    case Kind::Job: return job_columns();
    case Kind::ControllerRevision: return revision_columns();
    case Kind::Pod: return pod_columns();
    case Kind::Lease: return {name(), text("Holder", "spec.holderIdentity"), age()};
    case Kind::Event: return event_columns();
  }
  return {};
}

Value definition_of(const Column& column) {
  return {{"name", column.name},
          {"type", column.type},
          {"format", column.name == "Name" ? "name" : ""},
          {"description", ""},
          {"priority", column.priority}};
}

Value included(const Object& object, std::string_view include_object) {
  if (include_object == "None") return {};
  if (include_object == "Object") return object.json;
  return {{"apiVersion", "meta.k8s.io/v1"},
          {"kind", "PartialObjectMetadata"},
          {"metadata", object.json["metadata"]}};
}

Value row_of(const Object& object, const Columns& columns, std::string_view include_object, Time now) {
  const Row row{object, object.json["spec"], object.json["status"], now};
  return {{"cells", Value::array(map_to(columns, [&](const Column& column) { return column.cell(row); }))},
          {"object", included(object, include_object)}};
}

Value table(const Columns& columns, std::vector<Value> rows, Value metadata) {
  return {{"apiVersion", "meta.k8s.io/v1"},
          {"kind", "Table"},
          {"metadata", std::move(metadata)},
          {"columnDefinitions", Value::array(map_to(columns, definition_of))},
          {"rows", Value::array(std::move(rows))}};
}

}  // namespace

Value table_of(Kind kind, std::span<const ObjectPtr> objects, Value metadata, std::string_view include_object,
               Time now) {
  const Columns columns = columns_of(kind);
  const auto row = [&](const ObjectPtr& object) { return row_of(*object, columns, include_object, now); };
  return table(columns, map_to(objects, row), std::move(metadata));
}

Value table_of(const Object& object, std::string_view include_object, Time now) {
  const Columns columns = columns_of(object.kind);
  return table(columns, {row_of(object, columns, include_object, now)},
               {{"resourceVersion", object.json["metadata"]["resourceVersion"]}});
}

}  // namespace berth
