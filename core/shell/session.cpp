#include "shell/session.hpp"

#include "advice/questions.hpp"
#include "api/json.hpp"
#include "api/manifest/reader.hpp"

namespace berth {
namespace {

/// `config` is the text of a KubeSchedulerConfiguration.
ClusterOptions options_in(const Value& request) {
  return {.scheduler = std::make_shared<SchedulerConfig>(
              request["config"].empty() ? Value() : parse_yaml(request["config"].text())),
          .seed = static_cast<std::uint64_t>(request["seed"].integer())};
}

}  // namespace

std::string Session::call(std::string_view request, std::string_view payload) {
  using Operation = Value (Session::*)(const Value&, std::string_view);
  constexpr auto operations = std::to_array<std::pair<std::string_view, Operation>>({
      {"file", &Session::file},
      {"explain", &Session::explain},
      {"schedule", &Session::schedule},
  });
  try {
    const Value parsed = parse_json(request);
    for (const auto& [name, operation] : operations) {
      if (name == parsed["op"].text()) return to_json((this->*operation)(parsed, payload));
    }
    throw Error("there is no operation \"" + parsed["op"].text() + "\"");
  } catch (const Error& error) {
    return to_json({{"error", error.what()}});
  }
}

Value Session::file(const Value& request, std::string_view payload) {
  // A file that is refused takes the earlier ones with it, so that nothing is half-applied.
  Loader loader = std::exchange(loader_, Loader());
  loader.add(request["name"].text(), payload);
  loader_ = std::move(loader);
  return Value::map();
}

Value Session::explain(const Value& request, std::string_view /*payload*/) {
  const Loaded files = take_files();
  return berth::explain(files, options_in(request), {request["pod"].text()}).json;
}

Value Session::schedule(const Value& request, std::string_view /*payload*/) {
  const Loaded files = take_files();
  return berth::schedule(files, options_in(request)).json;
}

Loaded Session::take_files() { return std::exchange(loader_, Loader()).finish(); }

}  // namespace berth
