#include "api/lists.hpp"
#include "api/text.hpp"
#include "rest/tables/columns.hpp"

namespace berth::tables {
namespace {

Value phase(const Row& row) { return row.object.deleted ? "Terminating" : row.status["phase"].text(); }

Value storage_class(const Row& row) {
  const Value& old_way = row.object.annotation("volume.beta.kubernetes.io/storage-class");
  return old_way.is_null() ? row.spec["storageClassName"].text() : old_way.text();
}

Value claim_of_volume(const Row& row) {
  const Value& claim = row.spec["claimRef"];
  return claim.is_null() ? "" : claim["namespace"].text() + "/" + claim["name"].text();
}

Value claim_capacity(const Row& row) {
  return row.spec["volumeName"].empty() ? "" : or_else(row.status["capacity"]["storage"].text(), "0");
}

Value class_name(const Row& row) {
  const bool is_default =
      row.object.annotation("storageclass.kubernetes.io/is-default-class").text() == "true" ||
      row.object.annotation("storageclass.beta.kubernetes.io/is-default-class").text() == "true";
  return is_default ? row.object.name + " (default)" : row.object.name;
}

Column attributes_class() {
  return text("VolumeAttributesClass", "spec.volumeAttributesClassName", "<unset>");
}
Column volume_mode() { return wide(text("VolumeMode", "spec.volumeMode", "<unset>")); }

}  // namespace

std::string short_modes(const Value& modes) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> names{
      {{"ReadWriteOnce", "RWO"},
       {"ReadOnlyMany", "ROX"},
       {"ReadWriteMany", "RWX"},
       {"ReadWriteOncePod", "RWOP"}}};
  std::vector<std::string> present;
  for (const auto& [mode, letters] : names) {
    if (contains(modes.items(), Value(mode))) present.emplace_back(letters);
  }
  return join(present, ",");
}

Columns volume_columns() {
  return {name(),
          text("Capacity", "spec.capacity.storage", "0"),
          {"Access Modes", [](const Row& row) { return short_modes(row.spec["accessModes"]); }},
          text("Reclaim Policy", "spec.persistentVolumeReclaimPolicy"),
          {"Status", phase},
          {"Claim", claim_of_volume},
          {"StorageClass", storage_class},
          attributes_class(),
          text("Reason", "status.reason"),
          age(),
          volume_mode()};
}

Columns claim_columns() {
  return {name(),
          {"Status", phase},
          text("Volume", "spec.volumeName"),
          {"Capacity", claim_capacity},
          {"Access Modes", [](const Row& row) { return short_modes(row.status["accessModes"]); }},
          {"StorageClass", storage_class},
          attributes_class(),
          age(),
          volume_mode()};
}

Columns storage_class_columns() {
  return {{"Name", class_name},
          text("Provisioner", "provisioner"),
          text("ReclaimPolicy", "reclaimPolicy", "Delete"),
          text("VolumeBindingMode", "volumeBindingMode", "Immediate"),
          {"AllowVolumeExpansion",
           [](const Row& row) { return row.object.json["allowVolumeExpansion"].boolean(); }},
          age()};
}

}  // namespace berth::tables
