#pragma once

#include "cluster/cluster.hpp"
#include "page/search.hpp"

// The selected object. Both are null if it is not there.
namespace berth::page {

/// `PodDetails`, with a verdict on each node in `picture`.
Value pod_details(Cluster& cluster, const Value& subject, const Value& picture);
/// `NodeDetails`.
Value node_details(Cluster& cluster, const Value& subject, const Search& search);

}  // namespace berth::page
