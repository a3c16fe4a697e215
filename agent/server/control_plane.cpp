#include "server/control_plane.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "cluster/machines/kubelets.hpp"
#include "rest/status.hpp"
#include "server/access_review.hpp"
#include "server/helm.hpp"
#include "server/host_rules.hpp"
#include "server/translate.hpp"

namespace berth::server {
namespace {

using Stopwatch = std::chrono::steady_clock;

constexpr std::string_view hosts_path = "/berth/hosts";

http::Reply unauthorized() { return to_reply(failure(401, "Unauthorized", "Unauthorized")); }

http::Reply not_saved(const std::string& cause) {
  return to_reply(
      failure(507, "InternalError", "the change was not made, because it could not be saved: " + cause));
}

bool asks_for_openapi_v2(const http::Request& request) {
  return request.method == "GET" && request.path == "/openapi/v2" &&
         request.header("accept").ends_with("+protobuf");
}

/// A client turns to this for a kind that version 3 lacks. Given a document that describes nothing, it goes
/// on to name the kind that is not served. Given 404, it says only that it could not validate.
http::Reply empty_openapi_v2() { return {200, "", "application/octet-stream"}; }

}  // namespace

ControlPlane::ControlPlane(DurableCluster& state, Credentials& credentials, Surroundings surroundings)
    : state_(state),
      credentials_(credentials),
      surroundings_(std::move(surroundings)),
      watchers_(state.cluster().api()) {}

std::optional<http::Reply> ControlPlane::screen(const http::Request& request) {
  auto reply = answer_anyone(request);
  if (!reply && !credentials_.authenticate(request.header("authorization"))) reply = unauthorized();
  if (reply) metrics_.count(reply->status, {});
  return reply;
}

std::optional<http::Reply> ControlPlane::answer_anyone(const http::Request& request) {
  const std::string& path = request.path;
  if (request.method != "GET" && request.method != "HEAD") return std::nullopt;
  if (path == "/readyz" && state_.fault()) return http::Reply{503, "changes cannot be saved"};
  if (path == "/healthz" || path == "/livez" || path == "/readyz") return http::Reply{200, "ok"};
  if (path == "/version" || path == "/version/") return to_reply(handle(state_.cluster(), {"GET", path}));
  return std::nullopt;
}

void ControlPlane::serve(const http::Request& request, http::Respond respond) {
  auto finish = [this, send = std::move(respond), start = Stopwatch::now()](http::Reply reply) {
    metrics_.count(reply.status, Stopwatch::now() - start);
    send(std::move(reply));
  };
  // The token may have been revoked while the body was on its way.
  const auto caller = credentials_.authenticate(request.header("authorization"));
  if (!caller) return finish(unauthorized());
  try {
    if (is_access_review(request)) return finish(to_reply(review_access(*caller, request)));
    if (asks_for_openapi_v2(request)) return finish(empty_openapi_v2());
    refuse_helms_apply(request);
    Request call = to_request(request);
    let_hook_pod_end(call);
    if (call.path == "/metrics" || call.path.starts_with(hosts_path)) {
      if (caller->is_administrator()) return finish(administer(call));
      throw Error(fmt::format("node \"{}\" may not {} {}", caller->host, call.method, call.path),
                  Error::Reason::Forbidden);
    }
    if (call.method == "GET") return finish(read(*caller, call));
    if (waiting_.empty()) surroundings_.schedule_turn({});
    waiting_bytes_ += request.body.size();
    waiting_.push_back({*caller, std::move(call), std::move(finish)});
  } catch (const Error& error) {
    finish(to_reply(failure(error)));
  }
}

http::Reply ControlPlane::read(const Caller& caller, const Request& request) {
  if (const auto refused = refusal(caller, request)) return to_reply(*refused);
  const auto route = is_watch(request) ? parse_route(request.path, state_.cluster().objects()) : std::nullopt;
  if (!route || !route->name.empty()) return to_reply(paged_lists_.read(state_.cluster().world(), request));
  return {.status = 200,
          .content_type = "application/json",
          .stream = watchers_.open(*route, request, caller.host)};
}

http::Reply ControlPlane::administer(const Request& request) {
  if (request.method == "GET" && request.path == "/metrics") {
    const Metrics::Gauges gauges{surroundings_.connections(), watchers_.size(), !state_.fault()};
    return {200, metrics_.text(state_.cluster().store(), gauges), "text/plain; version=0.0.4"};
  }
  if (request.method == "GET" && request.path == hosts_path) {
    return to_reply({200, Value{{"hosts", Value::array_of(credentials_.hosts())}}});
  }
  const std::string prefix = fmt::format("{}/", hosts_path);
  if (!request.path.starts_with(prefix) || (request.method != "POST" && request.method != "DELETE")) {
    throw Error("the server does not allow this method on the requested resource",
                Error::Reason::MethodNotAllowed);
  }
  const std::string host = request.path.substr(prefix.size());
  Response response = success(200);
  if (request.method == "DELETE") {
    credentials_.revoke(host);
  } else if (contains(state_.cluster().kubelets().machines(), host)) {
    throw Error(fmt::format("\"{}\" is the name of a simulated node: give the host another", host),
                Error::Reason::Conflict);
  } else {
    response = {201, credentials_.kubeconfig(surroundings_.url(), {host}, credentials_.admit(host))};
  }
  watchers_.end_those_of(host);
  return to_reply(response);
}

std::optional<Response> ControlPlane::refusal(const Caller& caller, const Request& request) {
  if (caller.is_administrator()) return std::nullopt;
  Cluster& cluster = state_.cluster();
  return refusal_for_host(caller.host, request, cluster.world());
}

void ControlPlane::turn() {
  const std::vector<Write> writes = std::exchange(waiting_, {});
  std::vector<Response> responses;
  const auto apply = [&](Cluster& cluster) {
    for (const Write& write : writes) {
      auto refused = refusal(write.caller, write.request);
      responses.push_back(refused ? std::move(*refused) : handle(cluster, write.request));
    }
  };
  // While the controllers are behind, they and the writes take turns, so that a write waits for one slice at
  // most. A deletion still shares a transaction with the first of what follows from it.
  const auto deletes = [](const Write& write) { return write.request.method == "DELETE"; };
  went_ahead_ = !went_ahead_ && state_.is_behind() && !writes.empty() && ranges::none_of(writes, deletes);
  const std::size_t bytes = std::exchange(waiting_bytes_, 0);
  const bool saved = went_ahead_ ? state_.transact_ahead(apply, bytes) : state_.transact(apply, bytes);
  for (std::size_t index = 0; index < writes.size(); ++index) {
    writes[index].respond(saved ? to_reply(responses[index]) : not_saved(*state_.fault()));
  }
  watchers_.notify();
  paged_lists_.expire(state_.cluster().now());
  surroundings_.schedule_turn(state_.time_to_next());
}

}  // namespace berth::server
