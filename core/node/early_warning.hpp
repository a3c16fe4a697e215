#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/taints.hpp"
#include "node/pressure.hpp"

// What an agent beside a real kubelet adds to its Node: conditions and taints under Berth's own names.
namespace berth {

/// The share of the images' disk, in percent, at which a kubelet starts to collect images by default.
inline constexpr int usual_image_collection = 85;

/// Thresholds that come before a kubelet's, with margins so that nothing flaps.
EvictionSettings early_warning_defaults(bool kernel_has_stall_time);

/// Thresholds that are crossed before these of a kubelet. None reaches into the part of a disk that fills in
/// the ordinary way, below `image_collection` percent, unless the kubelet's own does. Throws Error.
std::string ahead_of(const std::string& thresholds, int image_collection);
/// `thresholds` with those of disk space lowered until they are out of that part.
std::string clear_of_images(const std::string& thresholds, int image_collection);

/// "BerthMemoryPressure".
std::string early_warning_type(Pressure pressure);
/// Writes a condition for each finding, with a fresh heartbeat, and removes those that have none.
void post_early_warnings(Value& status, std::span<const NodeCondition> findings, Time now);

std::vector<Taint> early_warning_taints(std::span<const NodeCondition> findings, Effect effect);
/// Whether `early_warning_taints` could have given it.
bool is_early_warning(const Taint& taint);

}  // namespace berth
