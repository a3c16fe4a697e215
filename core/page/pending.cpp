#include "page/pending.hpp"

#include "advice/pending.hpp"
#include "base/lists.hpp"
#include "page/cards.hpp"

namespace berth::page {

Value pending_by_cause(Cluster& cluster) {
  const auto cause_json = [&](const PendingCause& each) {
    return Value{{"why", each.cause()}, {"pods", pod_chips(cluster, each.pods())}};
  };
  return Value::array(map_to(pending_causes(pending_pods(cluster.objects()), cluster), cause_json));
}

}  // namespace berth::page
