#pragma once

#include <memory>

namespace berth {

/// What `held` points to, to change it. If others hold it too, `held` first gets a copy of its own.
template <class Held>
Held& unshared(std::shared_ptr<Held>& held) {
  if (held.use_count() > 1) held = std::make_shared<Held>(*held);
  return *held;
}

}  // namespace berth
