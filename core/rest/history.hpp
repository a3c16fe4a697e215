#pragma once

#include <cstdint>

#include "store/store.hpp"

// The past, as far back as the store's log goes. Beyond that, both throw Expired.
namespace berth::rest {

/// Where the changes after `version` start in the log.
std::deque<Change>::const_iterator changes_after(const Store& store, std::int64_t version);
ObjectSet objects_at(const Store& store, std::int64_t version);

}  // namespace berth::rest
