#pragma once

#include "shell/kubectl/resources.hpp"

/// For the verbs that write a manifest from flags. The empty members in their manifests are kubectl's
/// own, and show in `--dry-run=client -o yaml`.
namespace berth::shell {

void require_image(const Call& call);

// Each is null where the command line gives nothing.
Value words_after_name(const Call& call);
Value optional_text(const Call& call, std::string_view flag);
Value number_or_text(const std::string& text);
Value container_ports(const Call& call);
/// A map from KEY=VALUE pairs.
Value pairs_in(const std::vector<std::string>& pairs);

/// `json` with its type, its name and any `-n`.
Value completed(const Call& call, Kind kind, const std::string& name, Value json);

}  // namespace berth::shell
