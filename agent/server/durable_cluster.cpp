#include "server/durable_cluster.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "controllers/garbage_collector.hpp"
#include "rest/history.hpp"

namespace berth::server {
namespace {

/// Simulated Leases are renewed only when the clock moves.
constexpr Duration tick = 1s;
/// After a longer gap the machine has slept or its clock was set, and silence proves nothing about nodes.
constexpr Duration longest_gap = 20s;
/// How far back a watch can resume.
constexpr std::int64_t log_changes = 10'000;
constexpr std::size_t log_bytes = 64 << 20;

Store store_of(std::span<const ObjectPtr> objects, std::int64_t version) {
  Store store;
  for (const ObjectPtr& object : objects) store.restore(object);
  store.skip_to(version);
  store.forget(objects.size());
  return store;
}

ObjectPtr find_like(const ObjectSet& objects, const Object& object) {
  return objects.find(object.kind, object.ns, object.name);
}

std::size_t count_up_to(const Store& store, std::int64_t version) {
  const auto& log = store.log();
  return std::partition_point(log.begin(), log.end(),
                              [&](const Change& change) { return change.version <= version; }) -
         log.begin();
}

}  // namespace

DurableCluster::DurableCluster(Database& database, const Loaded& files, ClusterOptions options, Clock clock,
                               Meter meter)
    : database_(database),
      options_(std::move(options)),
      clock_(std::move(clock)),
      meter_(std::move(meter)),
      cluster_(Loaded()),
      saved_version_(database.version()),
      last_active_(clock_()) {
  options_.keeps_log = true;
  options_.simulates_new_nodes = false;
  cluster_.api().store = store_of(database.objects(), saved_version_);

  // What was deleted since an earlier start took it from the files stays deleted.
  Loaded fresh = files;
  features_ = files.features.at(version_for(files.version));
  const auto taken = database.notes("from files");
  for (const ObjectPtr& object : files.order) {
    if (taken.contains(object->title()) || find_like(cluster_.objects(), *object))
      fresh.objects.erase(object->kind, object->ns, object->name);
  }
  try {
    start(fresh, Settle::Yes);
  } catch (const Error& error) {
    if (saved_version_ == 0 || !fresh.objects.all().empty()) throw;
    roll_back(error);
  }
}

/// A data folder keeps its version until the flag gives another.
KubernetesVersion DurableCluster::version_for(const ChosenVersion& chosen) const {
  if (chosen.source == ChosenVersion::Source::Given || saved_version_ == 0) return chosen.version;
  return KubernetesVersion::reported_as(database_.notes("kubernetes")["version"])
      .value_or(versions::unstated);
}

/// Replaces the cluster with one that is made from its objects and `files`, once that has been saved.
void DurableCluster::start(Loaded files, Settle settle) {
  files.features = features_;
  const auto seeds = files.objects.all();
  // Objects from a dump keep their own versions, so no watch may resume across their arrival.
  Saved saved{cluster_.objects(), saved_version_ + (seeds.empty() ? 0 : 1)};
  std::vector<Note> notes{{"kubernetes", "version", features_.version().text()}};
  for (const auto& [name, mark] : database_.notes("simulated")) {
    if (saved.objects.find(Kind::Node, "", name)) {
      saved.simulated_nodes.push_back(name);
    } else {
      notes.push_back({"simulated", name, ""});
    }
  }
  for (const ObjectPtr& seed : seeds) {
    notes.push_back({"from files", seed->title(), "yes"});
    if (seed->kind == Kind::Node) notes.push_back({"simulated", seed->name, "yes"});
  }
  options_.start = clock_();
  Cluster next(files, options_, saved);

  // The log of a new cluster starts with every object that it has.
  const std::size_t listed = next.store().log().size();
  gone_owners_.clear();
  for (const auto& [uid, mark] : database_.notes("gone owners")) {
    gone_owners_.insert(uid);
    collect_dependents(next.world(), uid);
  }
  if (settle == Settle::Yes) next.react();
  next.world().pace.is_behind = settle == Settle::No;
  std::vector<Change> changes;
  for (const Change& change : next.store().log()) {
    if (change.before || change.after != find_like(saved.objects, *change.after)) changes.push_back(change);
  }
  append(notes, notes_on_owners(next, changes));
  database_.save(notes, changes);
  next.forget_changes(listed);
  saved_version_ = next.store().version();
  cluster_ = std::move(next);
}

/// The garbage collector acts only on deletions that it sees. So while it may have work left, these notes
/// keep the deletions for the next start.
std::vector<Note> DurableCluster::notes_on_owners(const Cluster& cluster, std::span<const Change> changes) {
  std::vector<Note> notes;
  if (!cluster.world().pace.is_behind) {
    for (const std::string& uid : std::exchange(gone_owners_, {})) notes.push_back({"gone owners", uid, ""});
    return notes;
  }
  for (const Change& change : changes) {
    if (change.after || cluster.store().dependents(change.before->uid).empty()) continue;
    gone_owners_.insert(change.before->uid);
    notes.push_back({"gone owners", change.before->uid, "yes"});
  }
  return notes;
}

bool DurableCluster::transact(const std::function<void(Cluster&)>& write, std::size_t bytes) {
  return commit(
      [&] {
        write(cluster_);
        Slice(cluster_, meter_).react();
      },
      bytes);
}

bool DurableCluster::transact_ahead(const std::function<void(Cluster&)>& write, std::size_t bytes) {
  return commit(
      [&] {
        write(cluster_);
        cluster_.world().pace.is_behind = true;
      },
      bytes);
}

void DurableCluster::move_clock() {
  Slice(cluster_, meter_).advance_to(clock_());
  if (std::chrono::abs(cluster_.now() - leases_renewed_) < tick / 2) return;
  cluster_.renew_leases();
  leases_renewed_ = cluster_.now();
}

bool DurableCluster::commit(const std::function<void()>& change, std::size_t bytes) {
  const Duration gap = std::chrono::abs(clock_() - last_active_);
  if (fault_ && gap < tick) return false;
  try {
    // A small write finds out whether the disk is still full at less cost than a start.
    if (fault_) database_.save(std::vector<Note>{{"store", "recovered", format_micro_time(clock_())}});
    if (fault_ || gap > longest_gap) start({}, Settle::No);
    trim_log();
    move_clock();
    change();
    const Store& store = cluster_.store();
    const std::vector changes(rest::changes_after(store, saved_version_), store.log().end());
    database_.save(notes_on_owners(cluster_, changes), changes);
    saved_version_ = store.version();
    if (bytes > 0) sizes_.emplace_back(saved_version_, bytes);
    logged_bytes_ += bytes;
    if (std::exchange(fault_, std::nullopt)) fmt::print(stderr, "berth: changes are being saved again\n");
  } catch (const std::exception& error) {
    roll_back(error);
  }
  last_active_ = clock_();
  return !fault_;
}

void DurableCluster::roll_back(const std::exception& cause) {
  if (!fault_) fmt::print(stderr, "berth: refusing writes: {}\n", cause.what());
  fault_ = cause.what();
  Registry& api = cluster_.api();
  api.now = clock_();
  if (api.store.version() == saved_version_) return;
  api.store = store_of(rest::objects_at(api.store, saved_version_).all(), saved_version_);
}

void DurableCluster::trim_log() {
  std::int64_t last_dropped = saved_version_ - log_changes;
  for (; !sizes_.empty() && (logged_bytes_ > log_bytes || sizes_.front().first <= last_dropped);
       sizes_.pop_front()) {
    last_dropped = std::max(last_dropped, sizes_.front().first);
    logged_bytes_ -= sizes_.front().second;
  }
  cluster_.forget_changes(count_up_to(cluster_.store(), last_dropped));
}

Duration DurableCluster::time_to_next() const {
  if (!fault_ && is_behind()) return {};
  const auto timer = fault_ ? std::nullopt : cluster_.next_timer();
  return std::min(tick, timer ? *timer - clock_() : tick);
}

}  // namespace berth::server
