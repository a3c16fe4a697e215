#include "client/connection.hpp"

#include <array>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>
#include <utility>

#include "base/error.hpp"

namespace berth::client {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

bool is_an_end(error_code error) {
  return error == asio::error::eof || error == asio::ssl::error::stream_truncated;
}

class Socket final : public Connection, public std::enable_shared_from_this<Socket> {
 public:
  Socket(asio::io_context& io, const Kubeconfig& config, asio::ssl::context* context)
      : address_(config.proxy ? config.proxy->address : config.address), resolver_(io), socket_(io) {
    if (config.proxy) tunnel_.emplace(*config.proxy, config.address);
    if (!context) return;
    SSL* const ssl = tls_.emplace(socket_, *context).native_handle();
    const char* const name = config.server_name.c_str();
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), name) == 1) return;
    SSL_set1_host(ssl, name);
    SSL_set_tlsext_host_name(ssl, name);
  }

  void send(std::string bytes, Done done) override {
    output_ = std::move(bytes);
    sent_ = std::move(done);
    if (socket_.is_open()) {
      write();
    } else {
      resolve();
    }
  }

  void receive(Received received) override {
    auto then = [self = shared_from_this(), received = std::move(received)](error_code error,
                                                                            std::size_t count) {
      const std::string cause = self->note(error);
      received(is_an_end(error) ? "" : cause, {self->piece_.data(), count});
    };
    if (tls_) {
      tls_->async_read_some(asio::buffer(piece_), std::move(then));
    } else {
      socket_.async_read_some(asio::buffer(piece_), std::move(then));
    }
  }

  void close() override {
    is_closed_ = true;
    resolver_.cancel();
    error_code ignored;
    socket_.close(ignored);
  }

  bool was_dropped() const override { return was_dropped_; }

 private:
  /// Returns the cause, or "".
  std::string note(error_code error) {
    was_dropped_ =
        is_an_end(error) || error == asio::error::connection_reset || error == asio::error::broken_pipe;
    return error ? error.message() : "";
  }

  void finish_sending(const std::string& failure) {
    const bool is_the_proxys = tunnel_ && !tunnel_->is_open();
    std::exchange(sent_, {})(is_the_proxys ? "the proxy " + address_.text() + ": " + failure : failure);
  }

  void resolve() {
    error_code is_a_name;
    const auto ip = asio::ip::make_address(address_.host, is_a_name);
    if (!is_a_name) return connect({tcp::endpoint(ip, address_.port)});
    resolver_.async_resolve(
        address_.host, std::to_string(address_.port),
        [self = shared_from_this()](error_code error, const tcp::resolver::results_type& found) {
          if (self->is_closed_) error = asio::error::operation_aborted;
          if (error) return self->finish_sending(error.message());
          self->connect({found.begin(), found.end()});
        });
  }

  void connect(const std::vector<tcp::endpoint>& endpoints) {
    asio::async_connect(socket_, endpoints,
                        [self = shared_from_this()](error_code error, const tcp::endpoint&) {
                          if (error) return self->finish_sending(error.message());
                          self->tune();
                          if (self->tunnel_) {
                            self->tell_proxy(self->tunnel_->greeting());
                          } else {
                            self->begin();
                          }
                        });
  }

  void begin() {
    if (tls_) {
      shake_hands();
    } else {
      write();
    }
  }

  void tell_proxy(std::string bytes) {
    const auto said = std::make_shared<std::string>(std::move(bytes));
    asio::async_write(socket_, asio::buffer(*said),
                      [self = shared_from_this(), said](error_code error, std::size_t) {
                        if (error) return self->finish_sending(self->note(error));
                        self->hear_proxy();
                      });
  }

  void hear_proxy() {
    socket_.async_read_some(asio::buffer(piece_),
                            [self = shared_from_this()](error_code error, std::size_t count) {
                              if (error) return self->finish_sending(self->note(error));
                              std::string next;
                              try {
                                next = self->tunnel_->hear({self->piece_.data(), count});
                              } catch (const Error& refusal) {
                                return self->finish_sending(refusal.what());
                              }
                              if (self->tunnel_->is_open()) {
                                self->begin();
                              } else {
                                self->tell_proxy(next);
                              }
                            });
  }

  /// A watch is silent for minutes, so only the kernel's probes can tell that its server is gone.
  void tune() {
    struct Option {
      int level, name, value;
    };
    for (const Option option : {Option{IPPROTO_TCP, TCP_NODELAY, 1}, Option{SOL_SOCKET, SO_KEEPALIVE, 1},
                                Option{IPPROTO_TCP, TCP_KEEPIDLE, 15}, Option{IPPROTO_TCP, TCP_KEEPINTVL, 5},
                                Option{IPPROTO_TCP, TCP_KEEPCNT, 3}}) {
      setsockopt(socket_.native_handle(), option.level, option.name, &option.value, sizeof option.value);
    }
  }

  void shake_hands() {
    tls_->async_handshake(asio::ssl::stream_base::client, [self = shared_from_this()](error_code error) {
      if (!error) return self->write();
      const long verdict = SSL_get_verify_result(self->tls_->native_handle());
      self->finish_sending(verdict == X509_V_OK ? "TLS failed: " + self->note(error)
                                                : std::string("its certificate is not trusted: ") +
                                                      X509_verify_cert_error_string(verdict));
    });
  }

  void write() {
    auto then = [self = shared_from_this()](error_code error, std::size_t) {
      self->finish_sending(self->note(error));
    };
    if (tls_) {
      asio::async_write(*tls_, asio::buffer(output_), std::move(then));
    } else {
      asio::async_write(socket_, asio::buffer(output_), std::move(then));
    }
  }

  /// Of the proxy, if there is one.
  http::Address address_;
  std::optional<Tunnel> tunnel_;
  tcp::resolver resolver_;
  tcp::socket socket_;
  std::optional<asio::ssl::stream<tcp::socket&>> tls_;
  std::string output_;
  Done sent_;
  std::array<char, 16384> piece_;
  bool is_closed_ = false;
  bool was_dropped_ = false;
};

/// OpenSSL looks where the Linux that built it keeps them, which a portable program may not be running on.
void trust_the_system(asio::ssl::context& context, error_code& error) {
  context.set_default_verify_paths(error);
  if (std::getenv("SSL_CERT_FILE") || access(X509_get_default_cert_file(), R_OK) == 0) return;
  for (const char* bundle :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem"}) {
    error_code absent;
    context.load_verify_file(bundle, absent);
    if (!absent) return;
  }
}

std::shared_ptr<asio::ssl::context> tls_context(const Kubeconfig& config, const Credentials& credentials) {
  auto context = std::make_shared<asio::ssl::context>(asio::ssl::context::tls_client);
  SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
  context->set_verify_mode(config.verifies_server ? asio::ssl::verify_peer : asio::ssl::verify_none);
  // As in Go, an authority need not be a root.
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context->native_handle()), X509_V_FLAG_PARTIAL_CHAIN);
  error_code error;
  const auto check = [&](const std::string& what) {
    if (error) throw Error("cannot use the " + what + ": " + error.message());
  };
  const std::string authority = config.authority.read();
  if (authority.empty()) {
    trust_the_system(*context, error);
  } else {
    context->add_certificate_authority(asio::buffer(authority), error);
  }
  check("certificate authority");
  if (credentials.certificate.empty() && credentials.key.empty()) return context;
  context->use_certificate_chain(asio::buffer(credentials.certificate), error);
  check("client certificate");
  context->use_private_key(asio::buffer(credentials.key), asio::ssl::context::pem, error);
  check("client key");
  return context;
}

}  // namespace

Dialer dialer_for(asio::io_context& io, const Kubeconfig& config, const Credentials& credentials) {
  const auto context = config.uses_tls ? tls_context(config, credentials) : nullptr;
  return [&io, config, context] { return std::make_shared<Socket>(io, config, context.get()); };
}

}  // namespace berth::client
