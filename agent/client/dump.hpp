#pragma once

#include <functional>
#include <string>
#include <vector>

#include "client/kubeconfig.hpp"

namespace berth::client {

/// Lists every kind that Berth models, but for events, with GET requests alone. `each` is given the objects
/// as JSON text, a batch at a time. Returns a sentence about any kinds that could not be read. Throws Error.
std::vector<std::string> read_cluster(const Kubeconfig& config,
                                      const std::function<void(std::string_view)>& each);

/// That sentence, for kinds that are forbidden or else not served.
std::string say_unread(const std::vector<std::string>& plurals, bool is_forbidden);

}  // namespace berth::client
