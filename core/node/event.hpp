#pragma once

#include <string>
#include <string_view>

namespace berth {

/// An Event that a kubelet should record about its Node or about a pod.
struct KubeletEvent {
  bool is_warning;
  std::string reason;
  std::string message;
  /// "spec.containers{main}", or empty for the whole object.
  std::string field_path = {};
};

}  // namespace berth
