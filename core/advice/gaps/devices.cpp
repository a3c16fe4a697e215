#include "advice/gaps/rules.hpp"
#include "api/devices/device_class.hpp"
#include "api/devices/resource_claim.hpp"
#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth::gaps {
namespace {

std::string dump_the_devices() {
  return tr(
      "Add `kubectl get deviceclasses,resourceslices,resourceclaims,resourceclaimtemplates -A -o json` to "
      "the "
      "input.");
}

/// Those of its claims, and of the classes that they and its extended resources name.
std::vector<const DeviceSelector*> selectors_for(const Pod& pod, const ObjectSet& objects) {
  std::vector<const DeviceSelector*> selectors;
  const auto add = [&](const std::vector<DeviceSelector>& more) {
    for (const DeviceSelector& selector : more) selectors.push_back(&selector);
  };
  for (const auto& claim : resource_claims_of(pod, objects)) {
    for (const DeviceRequest& request : claim->wanted->requests) {
      for (const DeviceWish& wish : request.alternatives) {
        add(wish.selectors);
        if (const auto device_class = objects.find<DeviceClass>("", wish.class_name))
          add(device_class->selectors);
      }
    }
  }
  for (const ResourceList::Entry& request : pod.spec->requests) {
    if (const auto device_class = class_serving(request.name, objects)) add(device_class->selectors);
  }
  return selectors;
}

bool wants_admin_access(const ResourceClaim& claim) {
  return ranges::any_of(claim.wanted->requests, [](const DeviceRequest& request) {
    return ranges::any_of(request.alternatives, &DeviceWish::is_for_admin);
  });
}

bool has_all_its_devices(const Pod& pod, const ObjectSet& objects) {
  return ranges::all_of(pod.device_uses(), [&](const Pod::DeviceUse& use) {
    const auto claim = objects.find<ResourceClaim>(pod.ns, use.claim_name);
    return claim && claim->is_allocated;
  });
}

}  // namespace

bool needs_devices(const Pod& pod, const ObjectSet& objects) {
  if (pod.claims_devices) return true;
  return objects.count(Kind::DeviceClass) > 0 &&
         ranges::any_of(pod.spec->requests, [&](const ResourceList::Entry& request) {
           return class_serving(request.name, objects) != nullptr;
         });
}

std::optional<Gap> devices_are_missing(const Scene& scene) {
  if (!scene.pod.claims_devices) return {};
  const auto has_none = [&](Kind kind) { return scene.objects().count(kind) == 0; };
  const bool is_a_dump = ranges::any_of(scene.background.input.list<Node>(),
                                        [](const auto& node) { return !node->uid.empty(); });
  const bool lacks_claims = has_none(Kind::ResourceClaim) && has_none(Kind::ResourceClaimTemplate);
  const bool lacks_template = has_none(Kind::ResourceClaimTemplate) &&
                              ranges::any_of(scene.pod.device_uses(), [](const Pod::DeviceUse& use) {
                                return use.claim_name.empty();
                              });
  const bool lacks_devices = has_none(Kind::DeviceClass) && has_none(Kind::ResourceSlice);
  const bool may_be_left_out =
      is_a_dump ? lacks_claims || lacks_template || lacks_devices : lacks_claims && lacks_devices;
  if (!may_be_left_out) return {};
  return Gap{Gap::Reason::Devices, Gap::Could::Help,
             tr("A pod claims devices, and the input lacks the kinds that describe them."),
             dump_the_devices()};
}

std::optional<Gap> holder_is_unknown(const Scene& scene) {
  if (!needs_devices(scene.pod, scene.objects())) return {};
  for (const auto& other : scene.store.pods_on(scene.node->name)) {
    if (other->finished() || other->uid == scene.pod.uid || has_all_its_devices(*other, scene.objects()))
      continue;
    return Gap{Gap::Reason::Devices, Gap::Could::Harm,
               tr("The input does not say which devices of {} are held by {}, so Berth takes them for free.",
                  scene.node->name, other->id()),
               dump_the_devices()};
  }
  return {};
}

std::optional<Gap> selector_is_beyond_berth(const Scene& scene) {
  if (!needs_devices(scene.pod, scene.objects())) return {};
  for (const DeviceSelector* selector : selectors_for(scene.pod, scene.objects())) {
    const std::string& lack = scene.background.lack_for(*selector, scene.objects());
    if (lack.empty()) continue;
    return Gap{Gap::Reason::Devices, Gap::Could::Either,
               tr("Berth cannot work out {} in the selector `{}`, and takes it that no device passes.", lack,
                  selector->text()),
               tr("Write the selector in the part of CEL that the manual lists under Devices.")};
  }
  return {};
}

std::optional<Gap> device_may_be_withheld(const Scene& scene) {
  if (!needs_devices(scene.pod, scene.objects())) return {};
  if (ranges::any_of(scene.objects().kinds(),
                     [](Kind kind) { return info(kind).name == "DeviceTaintRule"; })) {
    return Gap{Gap::Reason::Devices, Gap::Could::Harm,
               tr("Berth does not apply DeviceTaintRules, which may keep a pod off its devices."),
               tr("Put their taints on the devices in the ResourceSlices, and leave the rules out.")};
  }
  if (!scene.background.has_binding_conditions()) return {};
  return Gap{Gap::Reason::Devices, Gap::Could::Harm,
             tr("Some devices have binding conditions, so a pod that gets one waits for its driver."),
             tr("Check that the driver reports them in time.")};
}

std::optional<Gap> admin_access_may_be_refused(const Scene& scene) {
  constexpr std::string_view label = "resource.kubernetes.io/admin-access";
  for (const auto& claim : resource_claims_of(scene.pod, scene.objects())) {
    if (!wants_admin_access(*claim)) continue;
    const ObjectPtr dumped = scene.background.input.find(Kind::ResourceClaim, claim->ns, claim->name);
    if (dumped && !dumped->uid.empty()) continue;
    const ObjectPtr ns = scene.objects().find(Kind::Namespace, "", claim->ns);
    if (ns && ns->labels[label].text() == "true") continue;
    return Gap{Gap::Reason::Devices, Gap::Could::Harm,
               tr("A claim asks for adminAccess, which Kubernetes refuses unless the namespace {} has the "
                  "label {}=true.",
                  claim->ns, label),
               tr("Label the namespace, and add it to the input.")};
  }
  return {};
}

}  // namespace berth::gaps
