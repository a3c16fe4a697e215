#include "daemon/node_keeper.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "node/taints.hpp"

namespace berth::daemon {
namespace {

using client::Response;
using client::wall_time;

/// As in a kubelet. The Lease is the real heartbeat.
constexpr Duration status_period = 5min;
/// Someone who undoes each write is answered only once a second after this many.
constexpr int most_writes_in_a_row = 10;

void log_difference(const Journal& journal, std::string_view verb, const std::vector<Taint>& taints,
                    const std::vector<Taint>& but) {
  for (const Taint& taint : taints) {
    if (!has_taint(but, taint))
      journal.note(fmt::format("{} the taint {}.", verb, taint.text()), {"BERTH_TAINT=" + taint.text()});
  }
}

}  // namespace

std::string only_node(const std::string& name) {
  return client::with_parameter("/api/v1/nodes", "fieldSelector", "metadata.name=" + name);
}

client::Request guarded_patch(const Node& node, std::string_view subresource, Value patch) {
  patch.edit("metadata").set("resourceVersion", node.json["metadata"]["resourceVersion"]);
  return {"PATCH", fmt::format("/api/v1/nodes/{}{}", node.name, subresource), patch, client::merge_patch};
}

client::Request taints_patch(const Node& node, const std::vector<Taint>& taints) {
  return guarded_patch(node, "", {{"spec", Value{{"taints", Value::array(map_to(taints, &Taint::json))}}}});
}

NodeKeeper::NodeKeeper(client::Client& client, const Facts& facts, Journal& journal, Events& events,
                       std::function<void(const Ptr<Node>&)> changed)
    : client_(client),
      facts_(facts),
      journal_(journal),
      events_(events),
      changed_(std::move(changed)),
      pause_(client.io()),
      watcher_(client, only_node(facts.settings.node_name),
               {[this](std::span<const Value> nodes) {
                  // A server that was restored from a backup starts again from lower versions.
                  version_ = 0;
                  journal_.recover(Topic::Node, "The server answers again.");
                  if (nodes.empty()) {
                    see_none();
                  } else {
                    see(nodes.front());
                  }
                  reconcile();
                },
                [this](const Value& node, bool is_deleted) {
                  if (!client::advances(version_, node)) return;
                  if (is_deleted) {
                    see_none();
                  } else {
                    see(node);
                  }
                  reconcile();
                },
                [this](const Response& response) { journal_.complain(Topic::Node, response.failure); }}) {}

void NodeKeeper::update() {
  writes_in_a_row_ = 0;
  reconcile();
}

void NodeKeeper::resync() { watcher_.relist(); }

void NodeKeeper::see(const Value& json) {
  if (sighting_ == Sighting::Deleted) return;
  client::advances(version_, json);
  const auto node = std::make_shared<const Node>(json);
  const bool is_beside = facts_.settings.beside_kubelet;
  if (!is_beside) check_ownership(*node);
  node_ = node;
  if (pause_ends_with_news_) pause_.cancel();
  if (sighting_ != Sighting::Present) {
    sighting_ = Sighting::Present;
    const std::string state =
        fmt::format(fmt::runtime(is_beside ? "Beside the kubelet of node {}"
                                           : "Joined as node {}, which runs no containers"),
                    node->name);
    journal_.note(state + ".");
    journal_.show(Topic::Membership, state);
  }
  changed_(node_);
}

void NodeKeeper::see_none() {
  if (sighting_ == Sighting::Absent || sighting_ == Sighting::Deleted) return;
  const Settings& settings = facts_.settings;
  const bool was_deleted = std::exchange(sighting_, Sighting::Absent) == Sighting::Present;
  node_ = nullptr;
  has_reported_ = false;
  changed_(nullptr);
  if (settings.beside_kubelet) {
    journal_.complain(Topic::Membership,
                      fmt::format("Waiting for a kubelet to register node {}", settings.node_name));
  } else if (was_deleted && settings.rejoins) {
    journal_.complain(Topic::Membership,
                      fmt::format("Node {} was deleted, and will rejoin", settings.node_name));
    pause(client::jittered(2s), false);
  } else if (was_deleted) {
    sighting_ = Sighting::Deleted;
    journal_.complain(
        Topic::Membership,
        fmt::format("Node {} was deleted. To rejoin, restart the agent: systemctl restart berth-agent",
                    settings.node_name));
  }
}

void NodeKeeper::check_ownership(const Node& node) const {
  if (const std::string runtime = foreign_runtime(node); !runtime.empty()) {
    throw Error(Problem{.cause = fmt::format("node {} belongs to a kubelet ({})", node.name, runtime),
                        .mend = "Use --beside-kubelet, or take another name with --hostname-override."});
  }
  const std::string& boot = node.json["status"]["nodeInfo"]["bootID"].text();
  if (has_reported_ && boot != facts_.system.info["bootID"].text()) {
    throw Error(Problem{.cause = fmt::format("an agent on another host has taken over node {}", node.name),
                        .mend = "Give each host a name of its own with --hostname-override."});
  }
}

void NodeKeeper::reconcile() {
  if (is_writing_ || pause_.is_set()) return;
  if (sighting_ == Sighting::Absent && !facts_.settings.beside_kubelet) return create();
  if (sighting_ != Sighting::Present) return;
  // One write at a time: its answer brings the next. A status comes before the taints that follow from it,
  // but the no-runtime taint comes before Ready.
  if (lacks_no_runtime_taint(*node_, facts_) && write_taints()) return;
  if (write_labels()) return;
  if (write_status()) return;
  write_taints();
}

void NodeKeeper::create() {
  std::vector<KubeletEvent> events;
  const Value node = registration(facts_, wall_time(), events);
  write({"POST", "/api/v1/nodes", node}, [this, events] {
    has_reported_ = true;
    next_heartbeat_ = Clock::now() + status_period;
    events_.record(*node_, events);
  });
}

bool NodeKeeper::write_labels() {
  const Value labels = missing_labels(*node_, facts_);
  if (labels.is_null()) return false;
  write(guarded_patch(*node_, "", {{"metadata", Value{{"labels", labels}}}}), [] {});
  return true;
}

bool NodeKeeper::write_status() {
  const StatusReport report = wanted_status(*node_, facts_, wall_time());
  const Value& before = node_->json["status"];
  if (Clock::now() < next_heartbeat_ && says_the_same(report.status, before)) return false;
  Value changes = Value::map();
  for (const Member& member : report.status.members()) {
    if (member.value != before[member.key]) changes.set(member.key, member.value);
  }
  write(guarded_patch(*node_, "/status", {{"status", changes}}), [this, events = report.events] {
    has_reported_ = true;
    next_heartbeat_ = Clock::now() + status_period;
    events_.record(*node_, events);
  });
  return true;
}

bool NodeKeeper::write_taints() {
  const std::vector<Taint> before = node_->taints;
  const std::vector<Taint> after = wanted_taints(*node_, facts_, wall_time());
  if (after == before || (next_taint_attempt_ && Clock::now() < *next_taint_attempt_)) return false;
  const auto succeeded = [this, before, after] {
    next_taint_attempt_.reset();
    log_difference(journal_, "Applied", after, before);
    log_difference(journal_, "Lifted", before, after);
  };
  // A server that is still starting also refuses, so this is not taken as its last word.
  const auto forbidden = [this](const Response& response) {
    const bool is_first_refusal = !next_taint_attempt_;
    next_taint_attempt_ = Clock::now() + 1min;
    if (is_first_refusal)
      journal_.warn("This identity may not edit taints, so they are left to the control plane: " +
                    response.failure);
  };
  if (facts_.settings.beside_kubelet) {
    write(taints_patch(*node_, after), succeeded);
  } else {
    write(taints_patch(*node_, after), succeeded, forbidden);
  }
  return true;
}

void NodeKeeper::write(const client::Request& request, std::function<void()> then,
                       std::function<void(const Response&)> forbidden) {
  is_writing_ = true;
  client_.send(request, [this, basis = node_, then = std::move(then),
                         forbidden = std::move(forbidden)](const Response& response) {
    is_writing_ = false;
    const bool is_stale = response.status == 404 || response.status == 409;
    if (response.ok()) {
      backoff_.reset();
      journal_.recover(Topic::Node, "The Node is being written again.");
      if (client::advances(version_, response.body)) see(response.body);
      if (node_) then();
    } else if (response.status == 403 && forbidden) {
      forbidden(response);
    } else if (!is_stale) {
      journal_.complain(Topic::Node, response.failure);
      return pause(backoff_.next(response.retry_after), false);
    } else if (node_ == basis) {
      // The watch is about to bring what the write ran into. If it does not, it has gone deaf.
      return pause(1s + backoff_.next(), true);
    }
    ++writes_in_a_row_;
    if (writes_in_a_row_ < most_writes_in_a_row) {
      reconcile();
    } else {
      pause(1s, false);
    }
  });
}

void NodeKeeper::pause(Duration delay, bool ends_with_news) {
  pause_ends_with_news_ = ends_with_news;
  pause_.set(delay, [this] {
    if (pause_ends_with_news_) {
      resync();
    } else {
      reconcile();
    }
  });
}

}  // namespace berth::daemon
