#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What an HTTP service sees and answers, free of Asio and Beast.
namespace berth::http {

struct Request {
  /// By its name in lower case. "" if it is absent.
  std::string_view header(const std::string& name) const;

  std::string method;
  /// Both are decoded. Of two parameters with one name, the first counts.
  std::string path;
  std::map<std::string, std::string> query = {};
  std::map<std::string, std::string> headers = {};
  std::string body = {};
};

/// A body that is made as the client takes it, so a slow client holds back only itself. The server
/// lets go of it when it ends or the client leaves.
class Stream {
 public:
  virtual ~Stream() = default;
  /// The next bytes, "" if there are none yet, or nothing at the end.
  virtual std::optional<std::string> pull() = 0;

  /// After `pull` has given "", call this to be asked again.
  std::function<void()> wake = [] {};
};

struct Reply {
  int status;
  std::string body = {};
  std::string content_type = "text/plain; charset=utf-8";
  /// Control characters in a value are sent as spaces.
  std::vector<std::pair<std::string, std::string>> headers = {};
  /// Takes the place of `body`.
  std::shared_ptr<Stream> stream = {};
};

/// Call it once, at once or later.
using Respond = std::function<void(Reply)>;

struct Service {
  /// Sees a request before its body is read, and may answer it. This is the place to turn strangers
  /// away: a connection that has never got past it gives way to a new one when the server is full.
  std::function<std::optional<Reply>(const Request&)> screen;
  std::function<void(Request, Respond)> serve;
};

/// Fills in the path and the query from a target such as "/a%20b?x=1". False if it is malformed.
bool parse_target(std::string_view target, Request& request);

/// "127.0.0.1:6443" or "[::1]:6443".
struct Address {
  /// Throws Error.
  static Address parse(std::string_view text);
  std::string text() const;

  std::string host;
  int port;
};

}  // namespace berth::http
