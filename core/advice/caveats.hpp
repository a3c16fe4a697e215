#pragma once

#include <span>
#include <string>
#include <vector>

#include "input/loader.hpp"
#include "store/store.hpp"

// What Berth has to say beside an answer, since it never guesses silently.
namespace berth {

/// What the files may lack for `pods`, and where the real scheduler may pick another node.
std::vector<std::string> caveats_about(std::span<const Ptr<Pod>> pods, const ObjectSet& objects);

/// The pods that the files put on a node, with no status, though that node is missing or would refuse them.
std::vector<std::string> notes_on_misplaced_pods(const Loaded& files, const Store& store);

}  // namespace berth
