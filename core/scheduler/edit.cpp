#include "scheduler/edit.hpp"

#include "base/command_text.hpp"
#include "base/wording.hpp"

namespace berth {

void erase_items(Value& parent, std::string_view key, const std::function<bool(const Value&)>& is_meant) {
  if (!parent.has(key)) return;
  std::erase_if(parent.edit(key).edit_items(), is_meant);
  if (parent[key].empty()) parent.erase(key);
}

void for_each_container(Value& spec, const std::function<void(Value&)>& change) {
  for (const std::string_view list : {"initContainers", "containers"}) {
    if (!spec.has(list)) continue;
    for (Value& container : spec.edit(list).edit_items()) change(container);
  }
}

Edits uncordon(const UnfitNode& unfit) {
  return {{.description = tr("uncordon {}", unfit.node.name),
           .on_node =
               [](Value& node) {
                 node.edit("spec").erase("unschedulable");
                 erase_items(node.edit("spec"), "taints", [](const Value& taint) {
                   return Taint::from(taint).key == system_taint::unschedulable;
                 });
               },
           .command = command_text({"kubectl", "uncordon", unfit.node.name}),
           .gist = "uncordon"}};
}

}  // namespace berth
