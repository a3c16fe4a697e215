#include <doctest/doctest.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

#include "http/server.hpp"

namespace berth::http {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using namespace std::chrono_literals;

struct Endless : Stream {
  std::optional<std::string> pull() override { return std::string(1 << 16, 'x'); }
};

/// A server that echoes to those who send a key, and its clients, all on one thread.
struct Loopback {
  explicit Loopback(Limits limits = {})
      : server(io, {{"127.0.0.1", 0}, {}, limits},
               {[](const Request& request) {
                  return request.header("key").empty() ? std::optional(Reply{401}) : std::nullopt;
                },
                [this](Request request, const Respond& respond) { respond(reply_to(std::move(request))); }}) {
  }

  Reply reply_to(Request request) {
    if (request.path != "/endless")
      return {200,
              request.path + "|" + request.query["q"] + "|" + request.body,
              "text/plain",
              {{"Echo", request.query["q"]}}};
    auto endless = std::make_shared<Endless>();
    stream = endless;
    return {.status = 200, .stream = endless};
  }

  tcp::socket open(const std::string& bytes) {
    tcp::socket socket(io);
    socket.connect({asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(server.port())});
    asio::write(socket, asio::buffer(bytes));
    return socket;
  }

  /// All that comes before the server hangs up.
  std::string hear(tcp::socket socket) {
    std::string heard;
    bool over = false;
    asio::async_read(socket, asio::dynamic_buffer(heard), [&](auto, auto) { over = true; });
    while (!over) io.run_one();
    return heard;
  }

  std::string ask(const std::string& bytes) { return hear(open(bytes)); }

  asio::io_context io;
  Server server;
  std::weak_ptr<Stream> stream;
};

const std::string last_headers = " HTTP/1.1\r\nKey: k\r\nConnection: close\r\n";

TEST_CASE("requests follow each other on a connection, decoded, whole or in chunks") {
  const std::string heard =
      Loopback().ask("PUT /a%20b?q=x%3D1+2 HTTP/1.1\r\nKey: k\r\nContent-Length: 2\r\n\r\nhiPUT /c" +
                     last_headers + "Transfer-Encoding: chunked\r\n\r\n1\r\ny\r\n1\r\no\r\n0\r\n\r\n");
  CHECK(heard.find("/a b|x=1 2|hiHTTP/1.1 200") != std::string::npos);
  CHECK(heard.ends_with("/c||yo"));
}

TEST_CASE("a line break in a header's value does not start another header") {
  CHECK(Loopback().ask("GET /?q=a%0D%0AB:+c" + last_headers + "\r\n").find("Echo: a  B: c\r\n") !=
        std::string::npos);
}

TEST_CASE("what is malformed, too large or unwelcome is refused before its body is read") {
  Loopback loopback({.header_bytes = 200, .body_bytes = 10});
  CHECK(loopback.ask("nonsense\r\n\r\n").starts_with("HTTP/1.1 400"));
  CHECK(loopback.ask("GET /%4" + last_headers + "\r\n").starts_with("HTTP/1.1 400"));
  CHECK(loopback.ask("PUT / HTTP/1.1\r\nContent-Length: 5\r\n\r\n").starts_with("HTTP/1.1 401"));
  CHECK(loopback.ask("PUT /" + last_headers + "Content-Length: 11\r\n\r\n").starts_with("HTTP/1.1 413"));
  CHECK(loopback.ask("PUT /" + last_headers + "Transfer-Encoding: chunked\r\n\r\nb\r\n")
            .starts_with("HTTP/1.1 413"));
  CHECK(loopback.ask("GET /" + last_headers + "Long: " + std::string(300, 'x')).starts_with("HTTP/1.1 431"));
}

TEST_CASE("a client that stops in the middle of a request is dropped") {
  CHECK(Loopback({.header_time = 20ms}).ask("GET / HT").empty());
  CHECK(Loopback({.body_time = 20ms}).ask("PUT /" + last_headers + "Content-Length: 5\r\n\r\nx").empty());
}

TEST_CASE("a client that does not read delays no other, and is dropped") {
  Loopback loopback({.stall_time = 200ms});
  const tcp::socket stalled = loopback.open("GET /endless" + last_headers + "\r\n");
  while (loopback.stream.expired()) loopback.io.run_one();
  CHECK(loopback.ask("GET /" + last_headers + "\r\n").starts_with("HTTP/1.1 200"));
  while (!loopback.stream.expired()) loopback.io.run_one();
}

TEST_CASE("when the server is full, the oldest stranger gives way") {
  Loopback loopback({.connections = 2, .header_time = 1h});
  tcp::socket oldest = loopback.open("");
  const tcp::socket newer = loopback.open("");
  CHECK(loopback.ask("GET /" + last_headers + "\r\n").starts_with("HTTP/1.1 200"));
  CHECK(loopback.hear(std::move(oldest)).empty());
}

}  // namespace
}  // namespace berth::http
