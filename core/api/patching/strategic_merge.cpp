#include "api/patching/strategic_merge.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <set>

#include "api/patching/overlay.hpp"
#include "api/patching/patch.hpp"
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"

namespace berth {
namespace strategic {
namespace {

using schema::Field;
using schema::Struct;
using Items = std::vector<Value>;

/// Where each identity first appears in a list.
class Positions {
 public:
  Positions(std::span<const Value> items, const Field& list) : list_(list) {
    for (std::size_t at = 0; at < items.size(); ++at) add(items[at], at);
  }

  void add(const Value& item, std::size_t at) { first_.emplace(identity_of(item, list_), at); }

  std::optional<std::size_t> of(const Value& item) const {
    const auto found = first_.find(identity_of(item, list_));
    return found == first_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  const Field& list_;
  std::map<std::string, std::size_t> first_;
};

Value merge_map(const Struct* type, Value target, const Value& patch);

/// A part of a patch that has nothing to merge into, without its nulls and directives.
Value fresh(const Value& patch) {
  if (patch.is_array()) {
    Items items;
    for (const Value& item : patch.items()) {
      if (!item.has(directive)) items.push_back(fresh(item));
    }
    return Value::array(std::move(items));
  }
  if (!patch.is_map()) return patch;
  std::vector<Member> members;
  for (const Member& member : patch.members()) {
    if (!member.value.is_null() && !member.value.has(directive))
      members.emplace_back(member.key, fresh(member.value));
  }
  return Value::map(std::move(members));
}

/// Puts the items that `order` names in that order. Each other item goes ahead of the first named
/// one that it came before in `old`.
Items arrange(const Items& items, std::span<const Value> order, std::span<const Value> old,
              const Field& list) {
  const Positions wanted(order, list);
  const Positions before(old, list);
  Items named;
  Items others;
  for (const Value& item : items) {
    Items& side = wanted.of(item) ? named : others;
    side.push_back(item);
  }
  sort_by(named, [&](const Value& item) { return wanted.of(item); });
  sort_by(others, [&](const Value& item) { return before.of(item); });

  Items arranged;
  auto other = others.begin();
  for (const Value& item : named) {
    while (other != others.end() && before.of(*other) && before.of(*other) < before.of(item)) {
      arranged.push_back(*other++);
    }
    arranged.push_back(item);
  }
  arranged.insert(arranged.end(), other, others.end());
  return arranged;
}

[[noreturn]] void refuse_directive(const Value& patch) {
  throw Error(fmt::format("unknown patch type: {} in map: {}", patch[directive].text(), to_json(patch)));
}

/// A list's patch, with the items that are directives set apart.
struct ListPatch {
  explicit ListPatch(const Value& patch) {
    for (const Value& item : patch.items()) {
      const Value& verb = item[directive];
      if (verb.is_null()) {
        changes.push_back(item);
      } else if (verb.text() == "delete") {
        deletions.push_back(item);
      } else if (verb.text() == "replace") {
        replaces = true;
      } else {
        refuse_directive(item);
      }
    }
  }

  Items changes;
  Items deletions;
  bool replaces = false;
};

Items without(std::span<const Value> items, std::span<const Value> unwanted, const Field& list) {
  const Positions positions(unwanted, list);
  Items kept(items.begin(), items.end());
  std::erase_if(kept, [&](const Value& item) { return positions.of(item).has_value(); });
  return kept;
}

void check_order(const Items& changes, const Value& order, const Field& list) {
  auto next = changes.begin();
  for (const Value& item : order.items()) {
    if (next != changes.end() && identity_of(*next, list) == identity_of(item, list)) ++next;
  }
  if (next != changes.end() && !order.empty()) {
    throw Error(fmt::format("the order of {0} in the patch doesn't match {1}{0}", list.name, set_order));
  }
}

Items merge_items(Items items, const Items& changes, const Field& list) {
  Positions positions(items, list);
  for (const Value& change : changes) {
    if (const auto at = positions.of(change)) {
      if (change.is_map()) items[*at] = merge_map(list.type, items[*at], change);
    } else {
      positions.add(change, items.size());
      items.push_back(change);
    }
  }
  return items;
}

Value merge_list(const Field& list, const Value& target, const Value& patch, const Value& order) {
  const ListPatch parts(patch);
  if (parts.replaces) return Value::array(parts.changes);
  const Items kept = without(target.items(), parts.deletions, list);
  const Items merged = merge_items(kept, parts.changes, list);
  if (order.is_null()) return Value::array(arrange(merged, parts.changes, kept, list));

  check_order(parts.changes, order, list);
  // Deliberate: the API server adds items in the room that deleted ones left, and then takes
  // those for the end of the old list.
  const std::span old(merged.data(), std::min(merged.size(), target.items().size()));
  return Value::array(arrange(merged, order.items(), old, list));
}

Value merge_field(const Field& field, const Value& target, const Value& patch, const Value& order) {
  if (patch.type() != target.type()) return patch.has(directive) ? Value() : fresh(patch);
  if (patch.is_map() && !field.replaces) return merge_map(field.type, target, patch);
  return patch.is_array() && field.merges ? merge_list(field, target, patch, order) : patch;
}

bool is_directive(std::string_view key) {
  return key == retain_keys || key.starts_with(set_order) || key.starts_with(delete_from_list);
}

void retain(Value& target, const Value& patch) {
  const std::vector<std::string> listed = patch[retain_keys].texts();
  const std::set<std::string> keys(listed.begin(), listed.end());
  const auto unlisted = [&](const Member& member) {
    return !member.value.is_null() && !is_directive(member.key) && !keys.contains(member.key);
  };
  if (!patch[retain_keys].is_array() || ranges::any_of(patch.members(), unlisted)) {
    throw Error("invalid patch format of retainKeys");
  }
  std::vector<Member> kept(target.members().begin(), target.members().end());
  std::erase_if(kept, unlisted);
  target = Value::map(std::move(kept));
}

/// Carries out `$setElementOrder/NAME` where the patch has no NAME, and `$deleteFromPrimitiveList/NAME`.
void follow_list_directive(const Struct* type, Value& target, const Value& patch, const Member& member) {
  if (!member.value.is_array()) throw Error(fmt::format("{} must be a list", member.key));
  const std::string name = member.key.substr(member.key.find('/') + 1);
  const Field& list = field_of(type, name);
  if (!target[name].is_array()) return;
  if (member.key.starts_with(delete_from_list)) {
    target.set(name, Value::array(without(target[name].items(), member.value.items(), list)));
  } else if (patch.find(name) == nullptr) {
    target.set(name, merge_list(list, target[name], {}, member.value));
  }
}

Value merge_map(const Struct* type, Value target, const Value& patch) {
  if (patch.has(directive)) {
    if (patch[directive].text() == "delete") return Value::map();
    if (patch[directive].text() != "replace") refuse_directive(patch);
    target = patch;
    target.erase(directive);
    return target;
  }
  if (patch.has(retain_keys)) retain(target, patch);
  std::vector<Member> changes;
  for (const Member& member : patch.members()) {
    if (is_directive(member.key)) continue;
    const Value& order = patch[std::string(set_order) + member.key];
    changes.emplace_back(member.key,
                         merge_field(field_of(type, member.key), target[member.key], member.value, order));
  }
  target = overlay(target, std::move(changes));
  // Backwards, so that a list is put in order before anything is deleted from it.
  for (auto member = patch.members().rbegin(); member != patch.members().rend(); ++member) {
    if (is_directive(member->key) && member->key != retain_keys)
      follow_list_directive(type, target, patch, *member);
  }
  return target;
}

}  // namespace

const Field& field_of(const Struct* type, std::string_view name) {
  static constexpr Field plain{};
  const Field* field = type == nullptr ? nullptr : type->find(name);
  return field == nullptr ? plain : *field;
}

std::string identity_of(const Value& item, const Field& list) {
  if (list.merge_key.empty()) return to_json(item);
  if (!item.has(list.merge_key)) {
    throw Error(
        fmt::format("map: {} does not contain declared merge key: {}", to_json(item), list.merge_key));
  }
  return to_json(item[list.merge_key]);
}

}  // namespace strategic

Value strategic_merge_patch(const schema::Struct& type, Value target, const Value& patch) {
  if (!patch.is_map()) throw Error("a strategic merge patch must be a map");
  return strategic::merge_map(&type, std::move(target), patch);
}

Value strategic_merge_patch(Kind kind, Value target, const Value& patch) {
  return strategic_merge_patch(schema::struct_of(kind), std::move(target), patch);
}

}  // namespace berth
