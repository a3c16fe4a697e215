#include "client/client.hpp"

#include <fmt/core.h>

#include <boost/url.hpp>
#include <cctype>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "client/response_reader.hpp"

namespace berth::client {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t most_idle_connections = 2;
constexpr Duration longest_pause = 5min;

constexpr int most_redirects = 10;

Value status_in(const std::string& body) {
  try {
    return parse_json(body);
  } catch (const Error&) {
    return {{"message", trim(body).substr(0, 200)}};
  }
}

Response response_of(ResponseReader& reader, const Request& request) {
  Response response{reader.status()};
  const std::string body = reader.take_body();
  if (response.status / 100 != 2) {
    response.body = status_in(body);
    response.failure =
        printable(fmt::format("{} (HTTP {})", response.body["message"].text(), response.status));
    const auto seconds = parse_integer(reader.header("Retry-After"));
    response.retry_after = std::min(bounded_seconds(seconds.value_or(0)), longest_pause);
  } else if (!body.empty()) {
    response.body = (request.wants_list ? parse_json_list : parse_json)(body);
  }
  return response;
}

/// The others would turn a write into a read.
bool is_redirect(int status, const Request& request) {
  return status == 307 || status == 308 || (request.method == "GET" && status >= 301 && status <= 303);
}

/// Where `location` leads from `target`. Credentials go to no server but the kubeconfig's. Throws Error.
std::string redirected(const Kubeconfig& config, const std::string& target, const std::string& location) {
  namespace urls = boost::urls;
  const std::string scheme = config.uses_tls ? "https" : "http";
  const std::string from = fmt::format("{}://{}{}", scheme, config.address.text(), target);
  const auto base = urls::parse_uri(from);
  const auto reference = urls::parse_uri_reference(location);
  urls::url to;
  if (location.empty() || !base || !reference || !urls::resolve(*base, *reference, to))
    throw Error("it redirects to no valid address");
  const int usual_port = config.uses_tls ? 443 : 80;
  const int port = to.has_port() ? to.port_number() : usual_port;
  if (to.scheme() != scheme || lower_case(to.host()) != lower_case(base->host()) ||
      port != config.address.port)
    throw Error("it redirects to another server, " + std::string(to.encoded_origin()));
  return std::string(to.encoded_target());
}

}  // namespace

std::string with_parameter(std::string_view target, std::string_view name, std::string_view value) {
  const char separator = target.find('?') == std::string_view::npos ? '?' : '&';
  return fmt::format("{}{}{}={}", target, separator, name,
                     boost::urls::encode(value, boost::urls::unreserved_chars));
}

/// One request and its answer.
class Client::Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Client& client, Request request, std::function<void(const Value&)> each, Done done)
      : client_(&client),
        request_(std::move(request)),
        target_(client.config_.path_prefix + request_.target),
        each_(std::move(each)),
        done_(std::move(done)),
        timer_(client.io_) {}

  void wait_to_start() {
    timer_.set(0ms, [self = shared_from_this()] { self->start(); });
  }

  void cancel() {
    if (!client_) return;
    timer_.cancel();
    if (connection_) connection_->close();
    std::erase(std::exchange(client_, nullptr)->exchanges_, shared_from_this());
  }

 private:
  void start() {
    try {
      client_->refresh_credentials();
    } catch (const Error& error) {
      return finish({.failure = error.what()});
    }
    generation_ = client_->generation_;
    restart_timeout();
    is_reused_ = !client_->idle_.empty();
    connection_ = is_reused_ ? client_->idle_.back() : client_->dial_();
    if (is_reused_) client_->idle_.pop_back();
    connection_->send(client_->bytes_of(request_, target_, each_ != nullptr),
                      [self = shared_from_this()](const std::string& failure) {
                        if (!self->client_) return;
                        if (!failure.empty()) return self->fail(failure);
                        self->receive();
                      });
  }

  void restart_timeout() {
    timer_.set(request_.timeout, [self = shared_from_this()] {
      self->is_reused_ = false;
      self->fail("no answer in " + format_duration(self->request_.timeout));
    });
  }

  void receive() {
    connection_->receive([self = shared_from_this()](const std::string& failure, std::string_view bytes) {
      if (!self->client_) return;
      if (!failure.empty()) return self->fail(failure);
      self->take(bytes);
    });
  }

  void take(std::string_view bytes) {
    std::vector<Value> lines;
    std::optional<Response> response;
    restart_timeout();
    try {
      if (bytes.empty()) {
        reader_->finish();
      } else {
        input_ += bytes;
        reader_->read(input_);
      }
      if (reader_->is_done() && is_redirect(reader_->status(), request_)) return follow_redirect();
      if (each_ && reader_->status() == 200) lines = whole_lines();
      if (reader_->is_done()) response = response_of(*reader_, request_);
    } catch (const Error& error) {
      return fail(printable(error.what()));
    }
    for (const Value& line : lines) {
      if (client_) each_(line);
    }
    if (!client_) return;
    if (response) {
      finish(*response);
    } else {
      receive();
    }
  }

  void follow_redirect() {
    if (++redirects_ > most_redirects) throw Error("it redirects in a circle");
    target_ = redirected(client_->config_, target_, reader_->header("Location"));
    connection_->close();
    reader_ = std::make_unique<ResponseReader>();
    input_.clear();
    wait_to_start();
  }

  std::vector<Value> whole_lines() {
    std::string& body = reader_->body();
    const std::size_t end = body.rfind('\n') + 1;
    std::vector<Value> lines;
    for (const std::string& line : split(std::string_view(body).substr(0, end), "\n")) {
      if (!trim(line).empty()) lines.push_back(parse_json(line));
    }
    body.erase(0, end);
    return lines;
  }

  void fail(const std::string& cause) {
    client_->idle_.clear();
    // The server closed this connection while it was idle, so it never saw the request.
    if (is_reused_ && !reader_->has_begun()) return start();
    finish({.failure = fmt::format("cannot reach {}: {}", client_->config_.server, cause),
            .was_dropped = connection_->was_dropped(),
            .was_cut_short = reader_->status() == 200 && !reader_->is_done()});
  }

  void finish(Response response) {
    // A server says no more than "Unauthorized".
    if (response.status == 401)
      response.failure =
          fmt::format("{} does not accept these credentials: {}", client_->config_.server, response.failure);
    // Many requests may be refused for one stale token, and a plugin may ask a person to log in.
    const bool is_current = generation_ == client_->generation_;
    if (response.status == 401 && is_current) client_->credentials_.reset();
    if (reader_->keeps_alive() && input_.empty() && is_current && client_->credentials_ &&
        client_->idle_.size() < most_idle_connections)
      client_->idle_.push_back(std::move(connection_));
    cancel();
    done_(response);
  }

  /// Null once this is over.
  Client* client_;
  Request request_;
  /// With the server's prefix, or as a redirect has it.
  std::string target_;
  int redirects_ = 0;
  std::function<void(const Value&)> each_;
  Done done_;
  Timer timer_;
  std::shared_ptr<Connection> connection_;
  bool is_reused_ = false;
  /// Of the credentials that it was sent with.
  std::int64_t generation_ = 0;
  std::string input_;
  std::unique_ptr<ResponseReader> reader_ = std::make_unique<ResponseReader>();
};

Client::~Client() {
  for (const auto& exchange : std::exchange(exchanges_, {})) exchange->cancel();
}

Client::Cancel Client::stream(Request request, std::function<void(const Value&)> each, Done done) {
  const auto exchange =
      std::make_shared<Exchange>(*this, std::move(request), std::move(each), std::move(done));
  exchanges_.push_back(exchange);
  exchange->wait_to_start();
  return [weak = std::weak_ptr(exchange)] {
    if (const auto live = weak.lock()) live->cancel();
  };
}

void Client::refresh_credentials() {
  const Time now = wall_time();
  if (credentials_ && now < credentials_->expires.value_or(Time::max())) return;
  // A plugin that fails or hangs would otherwise be run again for each request that waits.
  if (Clock::now() < last_failure_.holds_until) throw Error(last_failure_.cause);
  try {
    Credentials fresh = fetch_credentials(config_, now);
    const bool is_same_certificate = credentials_ && fresh.certificate == credentials_->certificate;
    if (!is_same_certificate) {
      dial_ = dialer_for(io_, config_, fresh);
      idle_.clear();
    }
    if (!is_same_certificate || fresh.token != credentials_->token) ++generation_;
    credentials_ = std::move(fresh);
  } catch (const Error& error) {
    last_failure_ = {error.what(), Clock::now() + 1s};
    throw;
  }
}

std::string Client::bytes_of(const Request& request, const std::string& target, bool is_stream) const {
  std::string head =
      fmt::format("{} {} HTTP/1.1\r\nHost: {}\r\nUser-Agent: berth/{}\r\nAccept: application/json\r\n",
                  request.method, target, config_.address.text(), BERTH_VERSION);
  if (!credentials_->token.empty()) head += fmt::format("Authorization: Bearer {}\r\n", credentials_->token);
  for (const std::string& header : config_.impersonation) head += header + "\r\n";
  if (config_.accepts_gzip && !is_stream) head += "Accept-Encoding: gzip\r\n";
  if (request.body.is_null()) return head + "\r\n";
  const std::string body = to_json(request.body);
  return fmt::format("{}Content-Type: {}\r\nContent-Length: {}\r\n\r\n{}", head, request.content_type,
                     body.size(), body);
}

}  // namespace berth::client
