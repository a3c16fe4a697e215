#include "api/selector_index.hpp"

#include <algorithm>

#include "api/budget.hpp"
#include "api/workload.hpp"
#include "base/hash.hpp"

namespace berth {
namespace {

const Selector& pods_selected_by(const Object* object) {
  static const Selector nothing = Selector::nothing();
  if (object && object->kind == Kind::Service) return static_cast<const Service*>(object)->selector;
  if (object && object->kind == Kind::PodDisruptionBudget)
    return static_cast<const Budget*>(object)->selector;
  return nothing;
}

}  // namespace

void SelectorIndex::update(const Object* before, const ObjectPtr& after) {
  const Selector& old = pods_selected_by(before);
  const Selector& current = pods_selected_by(after.get());
  if (old == current) return;
  if (entries_.use_count() != 1) entries_ = std::make_shared<Entries>(entries_ ? *entries_ : Entries());
  const Object& object = after ? *after : *before;
  const auto places_of = [&](const Selector& selector) {
    auto places = selector.matches_nothing() ? std::vector<std::uint64_t>() : selector.anchors();
    for (std::uint64_t& place : places) place = stable_hash(object.ns, place);
    return places;
  };
  for (const std::uint64_t place : places_of(old)) {
    const auto [first, last] = entries_->equal_range(place);
    entries_->erase(std::find_if(first, last, [&](const auto& filed) {
      return filed.second->kind == object.kind && filed.second->ns == object.ns &&
             filed.second->name == object.name;
    }));
  }
  for (const std::uint64_t place : places_of(current)) entries_->emplace(place, after);
}

std::vector<std::string> SelectorIndex::selecting(Kind kind, const std::string& ns,
                                                  const Labels& labels) const {
  std::vector<std::string> names;
  if (!entries_) return names;
  for (const std::uint64_t anchor : anchors_of(labels)) {
    for (auto [filed, last] = entries_->equal_range(stable_hash(ns, anchor)); filed != last; ++filed) {
      const Object& object = *filed->second;
      if (object.kind == kind && object.ns == ns && pods_selected_by(&object).matches(labels))
        names.push_back(object.name);
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace berth
