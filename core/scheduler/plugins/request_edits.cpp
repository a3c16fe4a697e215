#include "scheduler/plugins/request_edits.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

void set_request(Value& holder, const std::string& resource, Quantity amount) {
  holder.edit("resources").edit("requests").set(resource, amount.text());
  // Only these can be overcommitted. For any other, the limit has to be the request.
  if (resource != "cpu" && resource != "memory" && resource != "ephemeral-storage")
    holder.edit("resources").edit("limits").set(resource, amount.text());
}

/// Absent where so little would be left that it is no longer the same pod.
std::optional<Quantity> lowered(const std::string& resource, Quantity request, Quantity excess) {
  constexpr std::int64_t whole_mi = 1 << 20;
  constexpr std::int64_t deepest_cut = 10;
  Quantity left = request - excess;
  if (resource == "memory" || resource == "ephemeral-storage")
    left = Quantity::of_bytes(left.units() / whole_mi * whole_mi);
  return left > Quantity() && left.millis() >= request.millis() / deepest_cut ? std::optional(left)
                                                                              : std::nullopt;
}

/// For a pod in which no one container can give up enough.
Edits lower_every_request(const PodSpec& spec, const std::string& resource, Quantity excess) {
  const double share =
      static_cast<double>(excess.millis()) / static_cast<double>(spec.requests[resource].millis());
  std::map<std::string, Quantity> requests;
  for (const Container& container : spec.containers) {
    const Quantity request = container.requests[resource];
    if (request.is_zero()) continue;
    const double cut = std::ceil(static_cast<double>(request.millis()) * std::min(share, 0.95));
    const auto left = lowered(resource, request, Quantity::of_millis(static_cast<std::int64_t>(cut)));
    if (!left) return {};
    requests[container.name] = *left;
  }
  const auto lower = [=](Value& json) {
    if (const auto left = requests.find(json["name"].text()); left != requests.end())
      set_request(json, resource, left->second);
  };
  const auto amounts =
      map_to(requests, [](const auto& each) { return tr("{} to {}", each.first, each.second.text()); });
  return {{.description = tr("lower the {} requests of {}", resource, join(amounts, tr(" and of "))),
           .on_spec = [=](Value& json) { for_each_container(json, lower); },
           .gist = "lower " + resource}};
}

}  // namespace

Edits lower_request(const UnfitNode& unfit) {
  const PodSpec& spec = *unfit.pod.spec;
  const auto lacking = ranges::find_if(spec.requests, [&](const ResourceList::Entry& each) {
    return !each.amount.is_zero() && each.amount > unfit.free[each.name];
  });
  if (lacking == spec.requests.end()) return {};
  const std::string resource = lacking->name;
  const Quantity excess = lacking->amount - unfit.free[resource];
  if (spec.pod_requests.has(resource)) {
    const auto left = lowered(resource, spec.pod_requests[resource], excess);
    if (!left) return {};
    return {{.description = tr("lower the pod's {} request to {}", resource, left->text()),
             .on_spec = [=](Value& json) { set_request(json, resource, *left); },
             .gist = "lower " + resource}};
  }
  Edits edits;
  for (const Container& container : spec.containers) {
    const auto left = lowered(resource, container.requests[resource], excess);
    if (!left) continue;
    const auto lower = [=, name = container.name](Value& json) {
      if (json["name"].text() == name) set_request(json, resource, *left);
    };
    edits.push_back(
        {.description = tr("lower the {} request of {} to {}", resource, container.name, left->text()),
         .on_spec = [=](Value& json) { for_each_container(json, lower); },
         .gist = fmt::format("lower {} of {}", resource, container.name)});
  }
  return edits.empty() && spec.containers.size() > 1 ? lower_every_request(spec, resource, excess) : edits;
}

}  // namespace berth
