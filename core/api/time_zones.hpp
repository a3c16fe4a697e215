#pragma once

#include <string>
#include <vector>

namespace berth {

/// The names in the IANA time zone database, release 2025b, with its links: "Europe/Paris", "UTC".
std::vector<std::string> time_zone_names();

}  // namespace berth
