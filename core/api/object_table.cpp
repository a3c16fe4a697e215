#include "api/object_table.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "base/unshared.hpp"

namespace berth {
namespace {

using Key = ObjectTable::Key;

constexpr std::size_t page_size = 64;

/// Negative if `key` comes before the object, and positive if after.
int compare(const Key& key, const Object& object) {
  // Most objects of a namespace share one text for it.
  const bool is_same_text = key.ns.data() == object.ns.data() && key.ns.size() == object.ns.size();
  if (const int order = is_same_text ? 0 : key.ns.compare(object.ns)) return order;
  if (const int order = key.name.compare(object.name)) return order;
  if (key.kind == object.kind) return 0;
  return key.kind < object.kind ? -1 : 1;
}

/// The page that holds `key` or would take it. `pages` is not empty.
auto page_for(auto& pages, const Key& key) {
  return std::partition_point(pages.begin(), pages.end() - 1,
                              [&](const auto& page) { return compare(key, *page->back()) > 0; });
}

auto place_for(auto& page, const Key& key) {
  return std::partition_point(page.begin(), page.end(),
                              [&](const ObjectPtr& object) { return compare(key, *object) > 0; });
}

}  // namespace

ObjectPtr ObjectTable::put(ObjectPtr object) {
  const Key key = Key::of(*object);
  // Objects often come in their order, as when a store is filled.
  if (pages_.empty() || compare(key, *pages_.back()->back()) > 0) {
    if (pages_.empty() || pages_.back()->size() >= page_size) pages_.push_back(std::make_shared<Page>());
    unshared(pages_.back()).push_back(std::move(object));
    ++size_;
    return nullptr;
  }
  const auto slot = page_for(pages_, key);
  Page& page = unshared(*slot);
  const auto place = place_for(page, key);
  if (compare(key, **place) == 0) return std::exchange(*place, std::move(object));

  page.insert(place, std::move(object));
  ++size_;
  if (page.size() > page_size) {
    auto upper_half = std::make_shared<Page>(page.begin() + page_size / 2, page.end());
    page.resize(page_size / 2);
    pages_.insert(slot + 1, std::move(upper_half));
  }
  return nullptr;
}

void ObjectTable::update(const Object* before, ObjectPtr after) {
  if (before && !pages_.empty()) {
    const auto slot = page_for(pages_, Key::of(*before));
    const auto is_it = [&](const ObjectPtr& each) { return each.get() == before; };
    const auto place = static_cast<std::size_t>(ranges::find_if(**slot, is_it) - (*slot)->begin());
    if (place < (*slot)->size()) {
      unshared(*slot)[place] = std::move(after);
      return;
    }
  }
  put(std::move(after));
}

ObjectPtr ObjectTable::erase(const Key& key) {
  ObjectPtr erased = find(key);
  if (!erased) return nullptr;
  const auto slot = page_for(pages_, key);
  Page& page = unshared(*slot);
  page.erase(place_for(page, key));
  if (page.empty()) pages_.erase(slot);
  --size_;
  return erased;
}

ObjectPtr ObjectTable::find(const Key& key) const {
  if (pages_.empty()) return nullptr;
  const Page& page = **page_for(pages_, key);
  const auto place = place_for(page, key);
  return place != page.end() && compare(key, **place) == 0 ? *place : nullptr;
}

std::vector<std::span<const ObjectPtr>> ObjectTable::runs(std::string_view ns) const {
  std::vector<std::span<const ObjectPtr>> runs;
  if (pages_.empty()) return runs;
  const Key start{Kind{}, ns, ""};
  const auto inside = [&](const ObjectPtr& object) { return ns.empty() || object->ns == ns; };
  for (auto slot = page_for(pages_, start); slot != pages_.end(); ++slot) {
    const Page& page = **slot;
    const auto first = place_for(page, start);
    const auto last = std::partition_point(first, page.end(), inside);
    runs.emplace_back(page.data() + (first - page.begin()), last - first);
    if (last != page.end()) break;
  }
  return runs;
}

}  // namespace berth
