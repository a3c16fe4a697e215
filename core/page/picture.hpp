#pragma once

#include "cluster/cluster.hpp"
#include "page/search.hpp"

namespace berth::page {

/// The `Picture` for a `Viewpoint`: the pending pods, and one page of the nodes that its search
/// finds, in groups. An overview, which has every node, may take the place of the pages.
Value picture(Cluster& cluster, const Value& viewpoint, const Search& search,
              const std::map<std::string, Labels>& deleted_nodes);

}  // namespace berth::page
