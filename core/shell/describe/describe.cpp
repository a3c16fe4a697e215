#include "shell/describe/describe.hpp"

#include "base/base64.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "shell/describe/parts.hpp"

namespace berth {
namespace describing {
namespace {

bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }

/// "API Version" for "apiVersion". A key with punctuation is a user's own, and stays as it is.
std::string title_for(const std::string& key) {
  constexpr std::array<std::string_view, 5> acronyms{"api", "url", "uid", "osb", "guid"};
  const auto is_plain = [](char letter) {
    return is_upper(letter) || (letter >= 'a' && letter <= 'z') || letter == '-';
  };
  if (!ranges::all_of(key, is_plain)) return key;
  std::vector<std::string> words;
  for (std::size_t at = 0; at < key.size(); ++at) {
    const bool ends_capitals = at + 1 < key.size() && !is_upper(key[at + 1]);
    if (at == 0 || key[at] == '-' || key[at - 1] == '-' ||
        (is_upper(key[at]) && (!is_upper(key[at - 1]) || ends_capitals))) {
      words.emplace_back();
    }
    words.back() += key[at];
  }
  for (std::string& word : words) {
    const std::size_t capitals = contains(acronyms, word) ? word.size() : 1;
    for (std::size_t at = 0; at < capitals; ++at) {
      if (word[at] >= 'a') word[at] = static_cast<char>(word[at] - 'a' + 'A');
    }
  }
  return join(words, " ");
}

void write_fields(Page& page, int level, const Value& map) {
  for (const auto& [key, value] : map.members()) {
    if (!value.is_map() && !value.is_array()) {
      page.line(level, "{}:\t{}", title_for(key), value.is_null() ? "<nil>" : shown(value));
      continue;
    }
    page.line(level, "{}:", title_for(key));
    write_fields(page, level + 1, value);
    for (const Value& item : value.items()) {
      if (item.is_map()) {
        write_fields(page, level + 1, item);
      } else {
        page.line(level + 1, "{}", shown(item));
      }
    }
  }
}

void write_any(Page& page, const Object& object) {
  page.field(0, "Name", object.name);
  page.field(0, "Namespace", object.ns);
  write_labels(page, object.json["metadata"]);
  write_annotations(page, object.json["metadata"]);
  Value rest = object.json;
  for (const char* key : {"name", "namespace", "labels", "annotations", "managedFields"})
    rest.edit("metadata").erase(key);
  write_fields(page, 0, rest);
}

/// It gives the size of each value, and never the value.
void write_secret(Page& page, const Object& secret) {
  page.field(0, "Name", secret.name);
  page.field(0, "Namespace", secret.ns);
  write_labels(page, secret.json["metadata"]);
  write_annotations(page, secret.json["metadata"]);
  page.line(0, "\nType:\t{}", secret.json["type"].text());
  page.line(0, "\nData\n====");
  for (const auto& [key, value] : secret.json["data"].members())
    page.line(0, "{}:\t{} bytes", key, from_base64(value.text()).value_or("").size());
}

struct Describer {
  Kind kind;
  void (*write)(Page& page, const Object& object);
  bool has_events = true;
};

constexpr auto describers = std::to_array<Describer>({
    {Kind::Secret, write_secret, false},
    {Kind::Pod, write_pod},
    {Kind::Node, write_node},
    {Kind::Deployment, write_deployment},
    {Kind::ReplicaSet, write_replica_set},
    {Kind::ReplicationController, write_replica_set},
    {Kind::StatefulSet, write_stateful_set},
    {Kind::DaemonSet, write_daemon_set},
    {Kind::Job, write_job},
    {Kind::CronJob, write_cron_job},
    {Kind::PodDisruptionBudget, write_budget},
    {Kind::PriorityClass, write_priority_class},
    {Kind::Namespace, write_namespace, false},
    {Kind::ResourceQuota, write_quota, false},
    {Kind::LimitRange, write_limit_range, false},
    {Kind::Service, write_service},
    {Kind::PersistentVolumeClaim, write_claim},
    {Kind::PersistentVolume, write_volume},
    {Kind::StorageClass, write_storage_class},
});

}  // namespace
}  // namespace describing

std::string describe(const ObjectSet& objects, const Object& object, Time now) {
  using namespace describing;
  const auto found =
      ranges::find_if(describers, [&](const Describer& each) { return each.kind == object.kind; });
  const Describer describer = found == describers.end() ? Describer{object.kind, write_any} : *found;
  Page page(objects, now);
  describer.write(page, object);
  if (describer.has_events) write_events(page, object);
  return std::move(page).text();
}

}  // namespace berth
