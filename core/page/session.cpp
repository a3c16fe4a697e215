#include "page/session.hpp"

#include "advice/questions.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "input/archive.hpp"
#include "page/inputs.hpp"
#include "shell/scenario.hpp"

namespace berth {
namespace {

/// `config` is the text of a KubeSchedulerConfiguration.
ClusterOptions options_in(const Value& request) {
  return {.scheduler = std::make_shared<SchedulerConfig>(
              request["config"].empty() ? Value() : parse_yaml(request["config"].text())),
          .seed = static_cast<std::uint64_t>(request["seed"].integer())};
}

VersionChoice version_in(const Value& request) {
  const std::string& given = request["kubernetesVersion"].text();
  return given.empty() ? VersionChoice() : VersionChoice{KubernetesVersion::parse(given)};
}

}  // namespace

std::string Session::call(std::string_view request, std::string_view payload) {
  using Operation = Value (Session::*)(const Value&, std::string_view);
  constexpr auto operations = std::to_array<std::pair<std::string_view, Operation>>({
      {"file", &Session::file},
      {"start", &Session::start},
      {"refresh", &Session::refresh},
      {"versionOf", &Session::version_of},
      {"explain", &Session::explain},
      {"schedule", &Session::schedule},
  });
  try {
    const Value parsed = parse_json(request);
    for (const auto& [name, operation] : operations) {
      if (name == parsed["op"].text()) return to_json((this->*operation)(parsed, payload));
    }
    if (page_) return to_json(page_->answer(parsed, payload));
    throw Error("there is no operation " + to_json(parsed["op"]) + R"( before "start")");
  } catch (const Error& error) {
    return to_json({{"error", error.what()}});
  }
}

Value Session::file(const Value& request, std::string_view payload) {
  const auto lines = static_cast<double>(std::count(payload.begin(), payload.end(), '\n') + 1);
  double reported = 0;
  const auto reached = [&](int line) {
    const double fraction = (line - 1) / lines;
    if (fraction < reported + 0.01) return;
    reported = fraction;
    progress_(fraction);
  };
  // A file that is refused takes the earlier ones with it, so that nothing is half-applied.
  Loader loader = std::exchange(loader_, std::nullopt).value_or(Loader());
  if (request.has("parts")) {
    loader.add(page::files_of_folder(request["parts"], payload));
  } else if (is_archive(payload)) {
    // How many lines it holds is not known.
    loader.add(request["name"].text(), payload);
  } else {
    loader.add(request["name"].text(), payload, reached);
  }
  loader_ = std::move(loader);
  return Value::map();
}

Value Session::start(const Value& request, std::string_view /*payload*/) {
  Loaded files = loader_ ? take_files(request) : default_cluster_files({}, version_in(request));
  Cluster cluster(files);
  append(files.notes, cluster.notes());
  Shell shell =
      request["readOnly"].boolean() ? Shell::read_only(std::move(cluster)) : Shell(std::move(cluster));
  if (request["pinsVersion"].boolean()) shell.pin_version();
  shell.on_progress(progress_);
  page_.emplace(std::move(shell));
  return {{"notes", Value::array_of(files.notes)}, {"kubernetesVersion", files.version.version.text()}};
}

Value Session::refresh(const Value& request, std::string_view /*payload*/) {
  if (!page_) throw Error(R"(there is no cluster to refresh before "start")");
  page_->show(Cluster(take_files(request)));
  return Value::map();
}

Value Session::explain(const Value& request, std::string_view /*payload*/) {
  const Loaded files = take_files(request);
  return berth::explain(files, options_in(request), {request["pod"].text()}).json;
}

Value Session::schedule(const Value& request, std::string_view /*payload*/) {
  const Loaded files = take_files(request);
  return berth::schedule(files, options_in(request)).json;
}

Value Session::version_of(const Value& request, std::string_view /*payload*/) {
  const Scenario scenario = parse_scenario(request["scenario"].text());
  return {{"kubernetesVersion", scenario.first_version().text()}, {"pinsVersion", !scenario.version}};
}

Loaded Session::take_files(const Value& request) {
  Loader loader = std::exchange(loader_, std::nullopt).value_or(Loader());
  loader.choose(version_in(request));
  return std::move(loader).finish();
}

}  // namespace berth
