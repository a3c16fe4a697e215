#pragma once

#include <functional>

#include "render/field.hpp"

// The ways in which a kustomization changes a field.
namespace berth::render {

/// The line on which it sets or removes a field, if it is the reason for what was rendered there.
using Setter = std::function<std::optional<int>(Field)>;

Setter strategic_patch(const Value& patch);
Setter json_patch(const Value& operations);
Setter replicas_entry(const Value& entry);
Setter images_entry(const Value& entry);
Setter namespace_entry(const Value& ns);

}  // namespace berth::render
