#include "shell/call.hpp"

namespace berth::shell {

void Call::fail(const Error& error) {
  status = 1;
  if (error.is_verbatim()) return warn("{}", error.what());
  warn("{}: {}", name.starts_with("kubectl") ? "error" : name, error.what());
}

Error Call::misuse(std::string_view cause) const {
  return Error(fmt::format("{}\nSee '{} -h' for help and examples", cause, name));
}

std::string Call::read(const std::string& path) const {
  if (path == "-") return std::string(input);
  std::vector<TextFile> found = environment.read(path);
  if (found.empty()) throw Error(path + ": No such file or directory");
  if (plain_path(found[0].name) != plain_path(path)) throw Error(path + ": Is a directory");
  return std::move(found[0].text);
}

bool Call::await(const std::function<bool()>& done, std::optional<Duration> timeout) const {
  const Time start = cluster().now();
  if (timeout) return cluster().run_until(done, start + std::min(*timeout, longest_wait));
  // A cluster with a retry that always fails never comes to rest.
  return cluster().run_until([&] { return done() || cluster().now() > start + 24h; }) && done();
}

}  // namespace berth::shell
