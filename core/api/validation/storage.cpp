#include "api/intake/editing.hpp"
#include "api/quantity.hpp"
#include "api/validation/checks.hpp"
#include "base/lists.hpp"

namespace berth::validation {
namespace {

struct RequiredField {
  std::string_view source;
  std::string_view key;
};

constexpr std::array<RequiredField, 12> required_fields{{
    {"awsElasticBlockStore", "volumeID"},
    {"azureDisk", "diskName"},
    {"csi", "driver"},
    {"gcePersistentDisk", "pdName"},
    {"hostPath", "path"},
    {"iscsi", "iqn"},
    {"local", "path"},
    {"nfs", "path"},
    {"nfs", "server"},
    {"persistentVolumeClaim", "claimName"},
    {"configMap", "name"},
    {"secret", "secretName"},
}};

void check_access_modes(const Field& modes) {
  for (const Value& mode : modes->items()) {
    modes.showing(mode).one_of({"ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"});
  }
  const auto is_other = [](const Value& mode) { return mode.text() != "ReadWriteOncePod"; };
  if (ranges::any_of(modes->items(), is_other) && !ranges::all_of(modes->items(), is_other)) {
    modes.forbidden("may not use ReadWriteOncePod with other access modes");
  }
}

void check_size(const Field& size) {
  if (Quantity::from(*size).value_or(Quantity()) <= Quantity()) size.invalid("must be greater than zero");
}

void check_class_and_mode(const Field& spec) {
  if (!spec["storageClassName"]->empty()) check_name(spec["storageClassName"], subdomain_faults);
  if (const Field mode = spec["volumeMode"]) mode.one_of({"Block", "Filesystem"});
}

}  // namespace

void check_volume_source(const Field& volume, Choices others) {
  int sources = 0;
  for (const Member& member : volume->members()) {
    if (contains(others, member.key)) continue;
    const Field source = volume[member.key];
    if (++sources > 1) {
      source.forbidden("may not specify more than 1 volume type");
      continue;
    }
    for (const auto& [name, key] : required_fields) {
      if (name == member.key) source[key].require();
    }
  }
  if (sources == 0) volume.required("must specify a volume type");
}

void check_claim_spec(const Field& spec) {
  spec["accessModes"].require("at least 1 access mode is required");
  check_label_selector(spec["selector"]);
  check_access_modes(spec["accessModes"]);
  const Field size = spec["resources"]["requests"]["storage"].at(spec["resources"].entry("storage"));
  if (size.require()) check_size(size);
  check_class_and_mode(spec);
}

void check_claim_update(const Field& spec, const Value& old) {
  Value allowed = old["spec"];
  const auto allow = [&](std::string_view key) { copy_member(allowed, *spec, key); };
  if (allowed["volumeName"].empty()) allow("volumeName");
  if (!allowed.has("storageClassName")) allow("storageClassName");
  if (old["status"]["phase"].text() == "Bound") {
    allow("resources");
    allow("volumeAttributesClassName");
  }
  if (*spec != allowed) {
    spec.forbidden(
        "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound "
        "claims");
  }
}

void check_volume(const Field& spec) {
  spec["accessModes"].require();
  check_access_modes(spec["accessModes"]);
  const Field capacity = spec["capacity"];
  if (capacity.require()) {
    for (const Member& each : capacity->members()) {
      if (each.key == "storage") {
        check_size(capacity.entry(each.key));
      } else {
        capacity.one_of({"storage"});
      }
    }
  }
  spec["persistentVolumeReclaimPolicy"].one_of({"Delete", "Recycle", "Retain"});
  if (const Field affinity = spec["nodeAffinity"]) {
    const Field required = affinity["required"];
    if (required) {
      check_node_selector(required);
    } else {
      required.required("must specify required node constraints");
    }
  } else if (spec["local"]) {
    affinity.required("Local volume requires node affinity");
  }
  check_volume_source(
      spec, {"accessModes", "capacity", "claimRef", "mountOptions", "nodeAffinity",
             "persistentVolumeReclaimPolicy", "storageClassName", "volumeAttributesClassName", "volumeMode"});
  if (spec["csi"]) spec["csi"]["volumeHandle"].require();
  check_class_and_mode(spec);
}

}  // namespace berth::validation
