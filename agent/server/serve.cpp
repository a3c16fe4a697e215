#include "server/serve.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <systemd/sd-daemon.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "server/authority.hpp"
#include "server/control_plane.hpp"
#include "server/kubeconfig_file.hpp"

namespace berth::server {
namespace {

namespace asio = boost::asio;

constexpr Duration longest_wait_for_turn = 5ms;

Time wall_clock() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

/// The usual soft limit of 1,024 is too low for a thousand hosts.
void raise_file_limit() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

bool is_wildcard(const http::Address& address) { return address.host == "0.0.0.0" || address.host == "::"; }

std::string local_host(const http::Address& listen) {
  if (!is_wildcard(listen)) return listen.host;
  return listen.host == "::" ? "::1" : "127.0.0.1";
}

/// The names in the server's certificate. Hosts are given the first.
std::vector<std::string> names_of(const ServeOptions& options) {
  std::vector<std::string> names = options.advertised;
  if (names.empty() && is_wildcard(options.listen)) names.push_back(asio::ip::host_name());
  append(names, std::array<std::string, 2>{local_host(options.listen), "localhost"});
  return names;
}

/// The parts of a running server, each built on those before it.
class Instance {
 public:
  Instance(Loaded files, const ServeOptions& options)
      : names_(names_of(options)),
        database_(options.data_folder),
        credentials_(database_),
        listener_(io_, {options.listen, issue_certificate(credentials_.authority(), names_)},
                  {[this](const http::Request& request) { return plane_.screen(request); },
                   [this](const http::Request& request, http::Respond respond) {
                     plane_.serve(request, std::move(respond));
                   }}),
        state_(database_, files, options.cluster, wall_clock),
        plane_(state_, credentials_,
               {[this](Duration delay) { schedule_turn(delay); }, [this] { return listener_.connections(); },
                [this] { return url_of(names_.front()); }}) {
    signals_.async_wait([this](auto, int) { io_.stop(); });
    for (const std::string& note : state_.cluster().notes()) fmt::print(stderr, "{}\n", printable(note));
    plane_.turn();
  }

  std::string url_of(const std::string& host) const {
    return "https://" + http::Address{host, listener_.port()}.text();
  }
  Value kubeconfig(const std::string& url) const {
    return credentials_.kubeconfig(url, {}, credentials_.administrator_token());
  }
  void run() {
    while (io_.run_one() > 0) {
      if (!is_turn_due_) continue;
      serve_those_ready();
      is_turn_due_ = false;
      plane_.turn();
    }
  }

 private:
  /// A handshake or a long reply takes many steps, and would otherwise wait for a turn between each two.
  void serve_those_ready() {
    const auto end = std::chrono::steady_clock::now() + longest_wait_for_turn;
    while (std::chrono::steady_clock::now() < end && io_.poll_one() > 0) continue;
  }

  void schedule_turn(Duration delay) {
    timer_.expires_after(delay);
    timer_.async_wait([this](boost::system::error_code cancelled) {
      if (!cancelled) is_turn_due_ = true;
    });
  }

  asio::io_context io_{1};
  asio::steady_timer timer_{io_};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  bool is_turn_due_ = false;
  std::vector<std::string> names_;
  Database database_;
  Credentials credentials_;
  http::Server listener_;
  DurableCluster state_;
  ControlPlane plane_;
};

}  // namespace

void serve(Loaded files, const ServeOptions& options) {
  if (options.kubeconfig) check_replaceable(*options.kubeconfig);
  raise_file_limit();
  // Neither a closed terminal pipe nor a limit on the size of files is a reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const std::string& note : files.notes) fmt::print(stderr, "{}\n", printable(note));
  Instance instance(std::move(files), options);
  const std::string url = instance.url_of(local_host(options.listen));
  if (options.kubeconfig) write_kubeconfig(*options.kubeconfig, instance.kubeconfig(url));

  fmt::print("Serving {}, with its state in {}.\n", url, options.data_folder.value_or("memory").string());
  if (options.kubeconfig) {
    fmt::print("Try: kubectl --kubeconfig {} get nodes\n", options.kubeconfig->string());
  } else {
    fmt::print("To get the administrator's credentials, start with --write-kubeconfig FILE.\n");
  }
  std::fflush(stdout);
  sd_notify(0, "READY=1");
  instance.run();
}

}  // namespace berth::server
