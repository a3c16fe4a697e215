#include "api/object_set.hpp"

#include <algorithm>
#include <utility>

namespace berth {
namespace {

constexpr std::size_t page_size = 128;

struct Key {
  bool follows(const ObjectPtr& object) const {
    const int order = ns.compare(object->ns);
    return order != 0 ? order > 0 : name > object->name;
  }
  bool is_key_of(const ObjectPtr& object) const { return name == object->name && ns == object->ns; }

  std::string_view ns;
  std::string_view name;
};

/// The page that holds `key` or would take it. `pages` is not empty.
auto page_for(auto& pages, Key key) {
  return std::partition_point(pages.begin(), pages.end() - 1,
                              [&](const auto& page) { return key.follows(page->back()); });
}

auto place_for(auto& page, Key key) {
  return std::partition_point(page.begin(), page.end(),
                              [&](const ObjectPtr& object) { return key.follows(object); });
}

template <class Page>
Page& unshare(std::shared_ptr<Page>& page) {
  if (page.use_count() > 1) page = std::make_shared<Page>(*page);
  return *page;
}

}  // namespace

ObjectPtr ObjectSet::put(ObjectPtr object) {
  auto& [pages, count] = tables_[static_cast<int>(object->kind)];
  if (pages.empty()) pages.push_back(std::make_shared<Page>());
  const Key key{object->ns, object->name};
  const auto slot = page_for(pages, key);
  Page& page = unshare(*slot);
  const auto place = place_for(page, key);
  if (place != page.end() && key.is_key_of(*place)) return std::exchange(*place, std::move(object));

  page.insert(place, std::move(object));
  ++count;
  if (page.size() > page_size) {
    auto upper_half = std::make_shared<Page>(page.begin() + page_size / 2, page.end());
    page.resize(page_size / 2);
    pages.insert(slot + 1, std::move(upper_half));
  }
  return nullptr;
}

ObjectPtr ObjectSet::erase(Kind kind, std::string_view ns, std::string_view name) {
  ObjectPtr erased = find_object(kind, ns, name);
  if (!erased) return nullptr;
  auto& [pages, count] = tables_[static_cast<int>(kind)];
  const auto slot = page_for(pages, {ns, name});
  Page& page = unshare(*slot);
  page.erase(place_for(page, {ns, name}));
  if (page.empty()) pages.erase(slot);
  --count;
  return erased;
}

ObjectPtr ObjectSet::find_object(Kind kind, std::string_view ns, std::string_view name) const {
  const auto& pages = table(kind).pages;
  if (pages.empty()) return nullptr;
  const Key key{ns, name};
  const Page& page = **page_for(pages, key);
  const auto place = place_for(page, key);
  return place != page.end() && key.is_key_of(*place) ? *place : nullptr;
}

std::vector<std::span<const ObjectPtr>> ObjectSet::runs(Kind kind, std::string_view ns) const {
  std::vector<std::span<const ObjectPtr>> runs;
  const auto& pages = table(kind).pages;
  if (pages.empty()) return runs;
  const auto inside = [&](const ObjectPtr& object) { return ns.empty() || object->ns == ns; };
  for (auto slot = page_for(pages, {ns, ""}); slot != pages.end(); ++slot) {
    const Page& page = **slot;
    const auto first = place_for(page, {ns, ""});
    const auto last = std::partition_point(first, page.end(), inside);
    runs.emplace_back(page.data() + (first - page.begin()), last - first);
    if (last != page.end()) break;
  }
  return runs;
}

}  // namespace berth
