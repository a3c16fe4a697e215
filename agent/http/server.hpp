#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "http/message.hpp"

namespace boost::asio {
class io_context;
}

namespace berth::http {

struct Limits {
  std::size_t connections = 4096;
  std::uint32_t header_bytes = 32 << 10;
  std::size_t body_bytes = 3 << 20;
  /// For the TLS handshake with the first headers, and for later headers once they have begun.
  std::chrono::milliseconds header_time = std::chrono::seconds(10);
  std::chrono::milliseconds body_time = std::chrono::seconds(30);
  /// How long a client may take none of a reply.
  std::chrono::milliseconds stall_time = std::chrono::seconds(30);
  /// Between requests.
  std::chrono::milliseconds idle_time = std::chrono::seconds(120);
};

/// A certificate and its private key, as PEM.
struct Identity {
  std::string certificate;
  std::string key;
};

struct ServerOptions {
  /// Port 0 takes any that is free.
  Address listen;
  /// Without one, it speaks plain HTTP.
  std::optional<Identity> tls = {};
  Limits limits = {};
};

/// An HTTP/1.1 server on one thread. It listens from the start, and serves while `io` runs.
class Server {
 public:
  /// Throws Error if it cannot listen.
  Server(boost::asio::io_context& io, const ServerOptions& options, Service service);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  /// Closes every connection.
  ~Server();

  int port() const;
  std::size_t connections() const;

  struct State;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace berth::http
