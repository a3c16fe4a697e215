#include "client/blocking_client.hpp"

#include <boost/asio/io_context.hpp>
#include <set>
#include <thread>

#include "base/error.hpp"
#include "client/watcher.hpp"

namespace berth::client {
namespace {

Value body_of(Response response, const std::string& target) {
  using enum Error::Reason;
  if (response.ok()) return std::move(response.body);
  const std::string path = target.substr(0, target.find('?'));
  throw Error(response.status == 0 ? response.failure : path + ": " + response.failure,
              response.status == 404   ? NotFound
              : response.status == 403 ? Forbidden
                                       : InternalError);
}

}  // namespace

BlockingClient::BlockingClient(Kubeconfig config)
    : io_(std::make_unique<boost::asio::io_context>(1)), client_(*io_, std::move(config)) {}

BlockingClient::~BlockingClient() = default;

Response BlockingClient::send(const Request& request) {
  int pauses_left = 10;
  int drops_left = 4;
  for (Backoff backoff;;) {
    std::optional<Response> answer;
    client_.send(request, [&](const Response& response) { answer = response; });
    io_->restart();
    while (!answer) io_->run_one();
    const bool is_busy = answer->status == 429 || answer->retry_after > 0ms;
    if (!is_busy && !answer->was_dropped) return *answer;
    int& retries_left = is_busy ? pauses_left : drops_left;
    if (retries_left == 0) return *answer;
    --retries_left;
    std::this_thread::sleep_for(answer->retry_after > 0ms ? answer->retry_after : backoff.next());
  }
}

Value BlockingClient::get(const std::string& target) { return body_of(send({"GET", target}), target); }

void BlockingClient::list(const std::string& target, const std::function<void(const Value&)>& each) {
  std::set<std::string> seen;
  std::string next;
  for (int expiries_left = 10;;) {
    Response response = send(page_request(target, next));
    if (response.status == 410 && !next.empty() && expiries_left > 0) {
      --expiries_left;
      // The server offers a token to go on with, from a later version. Without one, the list starts again.
      next = response.body["metadata"]["continue"].text();
      continue;
    }
    const Value page = body_of(std::move(response), target);
    for (const Value& item : page["items"].items()) {
      const Value& metadata = item["metadata"];
      if (seen.insert(metadata["namespace"].text() + "/" + metadata["name"].text()).second) each(item);
    }
    next = page["metadata"]["continue"].text();
    if (next.empty()) return;
  }
}

}  // namespace berth::client
