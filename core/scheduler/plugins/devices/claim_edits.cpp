#include "scheduler/plugins/devices/claim_edits.hpp"

#include "api/devices/resource_claim.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

/// Gathers the edits of one claim.
class ClaimEditor {
 public:
  ClaimEditor(const ResourceClaim& claim, Edits& edits) : claim_(claim), edits_(edits) {}

  void lower_count(const DeviceWish& wish) {
    constexpr std::int64_t most_tries = 8;
    const std::int64_t highest = std::min(wish.count.value_or(most_tries + 1) - 1, most_tries);
    for (std::int64_t count = highest; count >= 1; --count) {
      change_wish(wish, tr("ask for {}", count_of(count, "device")), "count", [count](Value& json) {
        json.set("allocationMode", "ExactCount");
        json.set("count", count);
      });
    }
  }

  void drop_selectors(const DeviceWish& wish) {
    for (const DeviceSelector& selector : wish.selectors) {
      const auto is_it = [source = selector.source()](const Value& each) {
        return each["cel"]["expression"].text() == source;
      };
      change_wish(wish, tr("do without `{}`", selector.text()), selector.source(),
                  [is_it](Value& json) { erase_items(json, "selectors", is_it); });
    }
  }

  void drop_constraint(const DeviceConstraint& constraint) {
    const auto is_it = [attribute = constraint.attribute](const Value& each) {
      return each["matchAttribute"].text() == attribute || each["distinctAttribute"].text() == attribute;
    };
    edits_.push_back(
        {.description =
             tr("do without the constraint on {} in {}", constraint.attribute, name_of_claim(claim_.name)),
         .on_claim = [is_it](Value& spec) { erase_items(spec.edit("devices"), "constraints", is_it); },
         .claim = claim_.name});
  }

 private:
  void change_wish(const DeviceWish& wish, const std::string& what, const std::string& gist,
                   const std::function<void(Value&)>& change) {
    const auto on_claim = [path = split(wish.name, "/"), change](Value& spec) {
      for (Value& request : spec.edit("devices").edit("requests").edit_items()) {
        if (request["name"].text() != path.front()) continue;
        change(path.size() == 1 ? request.edit("exactly")
                                : request.edit("firstAvailable").edit_items().back());
      }
    };
    const std::string place = tr("request {} of {}", wish.name, name_of_claim(claim_.name));
    edits_.push_back({.description = tr("{0} in {1}", what, place),
                      .gist = gist + place,
                      .on_claim = on_claim,
                      .claim = claim_.name});
  }

  const ResourceClaim& claim_;
  Edits& edits_;
};

}  // namespace

std::string name_of_claim(const std::string& claim) { return tr("claim {}", claim); }

Edits ask_less_of_devices(const UnfitNode& unfit) {
  Edits edits;
  for (const auto& claim : resource_claims_of(unfit.pod, unfit.objects)) {
    if (claim->is_allocated) continue;
    ClaimEditor editor(*claim, edits);
    for (const DeviceRequest& request : claim->wanted->requests) {
      // The last alternative is the least that its author would take.
      editor.drop_selectors(request.alternatives.back());
      editor.lower_count(request.alternatives.back());
    }
    for (const DeviceConstraint& constraint : claim->wanted->constraints) editor.drop_constraint(constraint);
  }
  return edits;
}

}  // namespace berth
