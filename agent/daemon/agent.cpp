#include "daemon/agent.hpp"

#include <fmt/core.h>
#include <systemd/sd-daemon.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <filesystem>
#include <fstream>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "daemon/membership.hpp"
#include "daemon/report.hpp"
#include "host/sampler.hpp"
#include "http/server.hpp"
#include "node/node_status.hpp"

namespace berth::daemon {
namespace {

namespace asio = boost::asio;
namespace fs = std::filesystem;
using enum NodeCondition::State;

/// News does not wait for this. It notices a reading that hangs, paces evictions and feeds the watchdog.
constexpr Duration tick = 2s;

/// Grace and transition periods must not stretch or shrink when the wall clock is set.
Time steady_time() {
  return Time(std::chrono::floor<Duration>(std::chrono::steady_clock::now().time_since_epoch()));
}

/// The unit's ExecStopPost reads this, so that it lifts taints even if the settings file has been broken
/// since.
void leave_lifting_file(Settings settings) {
  const char* runtime = std::getenv("RUNTIME_DIRECTORY");
  if (!runtime) return;
  const fs::path folder(runtime);
  // systemd 252 hides a unit's credentials from its ExecStopPost.
  const char* credentials = std::getenv("CREDENTIALS_DIRECTORY");
  if (const fs::path kubeconfig(settings.kubeconfig);
      credentials && kubeconfig.parent_path() == credentials) {
    fs::copy(credentials, folder, fs::copy_options::overwrite_existing | fs::copy_options::recursive);
    settings.kubeconfig = folder / kubeconfig.filename();
  }
  std::ofstream(folder / "lift.json") << to_json(lifting_file(settings)) << '\n';
}

/// The loop: takes readings, has them judged, and tells the cluster and the operator.
class Agent {
 public:
  Agent(const Invocation& invocation, Settings settings)
      : invocation_(invocation), facts_{std::move(settings)} {
    if (facts_.settings.metrics) serve_metrics(*facts_.settings.metrics);
    if (facts_.settings.dry_run) {
      journal_.show(Topic::Membership, "Dry run");
    } else {
      membership_.emplace(io_, facts_, journal_, [this](const Node& node) { recall_pressure(node); });
    }
    await_signal();
    take_up_settings();
  }

  void run() {
    sd_notify(0, "READY=1");
    io_.run();
    sd_notify(0, "STOPPING=1");
  }

 private:
  void take_up_settings() {
    for (const std::string& note : facts_.settings.notes) journal_.note(note);
    monitor_.set_policy(EvictionPolicy(facts_.settings.eviction));
    sampler_.emplace(host::probes_for(facts_.settings.sources), monitor_.policy().thresholds,
                     [this] { asio::post(io_, [this] { turn(); }); });
    turn();
  }

  void turn() {
    judge();
    if (membership_) membership_->update();
    sd_notify(0, "WATCHDOG=1");
    const auto& review = facts_.judgement.review;
    timer_.set(review ? std::min(tick, review->at - steady_time()) : tick, [this] { turn(); });
  }

  void judge() {
    const std::vector<NodeCondition> before = facts_.judgement.findings;
    facts_.readings = sampler_->readings();
    facts_.judgement = monitor_.judge(facts_.readings, steady_time());
    const auto state = [](const NodeCondition& finding) {
      return std::pair(finding.pressure, finding.state);
    };
    if (map_to(before, state) != map_to(facts_.judgement.findings, state)) announce(Judgement{before});
  }

  void announce(const Judgement& before) {
    std::vector<std::string> troubles;
    for (const NodeCondition& finding : facts_.judgement.findings) {
      const std::string type = type_of(finding, facts_.settings);
      const std::string status(status_of(finding));
      if (finding.state != Clear) troubles.push_back(type + "=" + status);
      if (finding.state == before.state(finding.pressure)) continue;
      const Journal::Fields fields{"BERTH_CONDITION=" + type, "BERTH_STATUS=" + status};
      if (finding.state == Clear) {
        journal_.note(type + " is False.", fields);
      } else {
        journal_.warn(fmt::format("{} is {}: {}.", type, status, finding.cause), fields);
      }
    }
    journal_.show(Topic::Pressure, troubles.empty() ? "No pressure" : join(troubles, ", "));
    if (!facts_.settings.dry_run) return;
    const auto taints = map_to(pressure_taints(facts_), &Taint::text);
    journal_.note(
        fmt::format("Dry run: the taints would be {}.", taints.empty() ? "none" : join(taints, ", ")));
  }

  /// A condition that was True before a restart stays so until its reading says otherwise.
  void recall_pressure(const Node& node) {
    bool has_recalled = false;
    for (const NodeCondition& finding : facts_.judgement.findings) {
      if (finding.state != Unknown || !node.condition_holds(type_of(finding, facts_.settings))) continue;
      monitor_.assume_pressed(finding.pressure);
      has_recalled = true;
    }
    if (has_recalled) judge();
  }

  void await_signal() {
    signals_.async_wait([this](boost::system::error_code, int number) {
      if (number != SIGHUP) return io_.stop();
      reload();
      await_signal();
    });
  }

  void reload() {
    try {
      Settings fresh = invocation_.load();
      check_reloadable(facts_.settings, fresh);
      facts_.settings = std::move(fresh);
    } catch (const Error& error) {
      journal_.recover(Topic::Settings);
      return journal_.complain(Topic::Settings, fmt::format("Keeping the old settings: {}", error.what()));
    }
    sd_notify(0, "RELOADING=1");
    facts_.system = host::System(facts_.settings.sources.root);
    take_up_settings();
    if (membership_) membership_->settings_changed();
    journal_.recover(Topic::Settings);
    journal_.note("Reloaded the settings.");
    sd_notify(0, "READY=1");
  }

  void serve_metrics(const http::Address& address) {
    const auto screen = [](const http::Request& request) {
      const bool is_for_metrics = request.method == "GET" && request.path == "/metrics";
      return is_for_metrics ? std::nullopt : std::optional(http::Reply{404, "Try GET /metrics.\n"});
    };
    const auto serve = [this](const http::Request&, const http::Respond& respond) {
      respond({200, metrics(facts_), "text/plain; version=0.0.4; charset=utf-8"});
    };
    metrics_.emplace(io_,
                     http::ServerOptions{.listen = address, .limits = {.connections = 16, .body_bytes = 0}},
                     http::Service{screen, serve});
    journal_.note(fmt::format("Serving metrics at http://{}/metrics",
                              http::Address{address.host, metrics_->port()}.text()));
  }

  const Invocation& invocation_;
  asio::io_context io_{1};
  asio::signal_set signals_{io_, SIGHUP, SIGINT, SIGTERM};
  client::Timer timer_{io_};
  Facts facts_;
  Journal journal_{facts_.settings.node_name};
  PressureMonitor monitor_;
  std::optional<host::Sampler> sampler_;
  std::optional<http::Server> metrics_;
  std::optional<Membership> membership_;
};

}  // namespace

Facts look_once(Settings settings) {
  Facts facts{std::move(settings)};
  facts.readings = host::Sampler(host::probes_for(facts.settings.sources), {}, {}).readings();
  facts.judgement =
      PressureMonitor(EvictionPolicy(facts.settings.eviction)).judge(facts.readings, steady_time());
  return facts;
}

void run(const Invocation& invocation, Settings settings) {
  std::signal(SIGPIPE, SIG_IGN);
  const bool must_lift = settings.beside_kubelet && !settings.dry_run;
  if (must_lift) leave_lifting_file(settings);
  Agent(invocation, settings).run();
  if (must_lift) lift(settings, Journal(settings.node_name));
}

}  // namespace berth::daemon
