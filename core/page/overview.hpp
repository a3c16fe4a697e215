#pragma once

#include <string>

#include "cluster/cluster.hpp"
#include "page/search.hpp"

namespace berth::page {

/// `TileGroup`s: a tile for every node, in groups by the label `group_by`. `viewpoint` says what fills them.
Value overview(const Cluster& cluster, const Value& viewpoint, std::string_view group_by,
               const Search& search);

}  // namespace berth::page
