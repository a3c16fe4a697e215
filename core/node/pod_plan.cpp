#include "node/pod_plan.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

constexpr Duration usual_job_length = 10s;
/// Anything longer counts as for ever, and cannot overflow a Time.
constexpr Duration forever = 24h * 365 * 100;

Duration seconds_in(const Value& number) {
  return std::chrono::seconds(std::clamp<std::int64_t>(number.integer(), 0, forever / 1s));
}

std::span<const Value> containers_of(const Pod& pod) { return pod.json["spec"]["containers"].items(); }

/// The words of a command line, and of any shell script inside it.
std::vector<std::string> words_in(const Value& command, const Value& arguments = {}) {
  std::string line = join(command.texts(), " ") + " " + join(arguments.texts(), " ");
  for (char& letter : line) {
    if (std::string_view(";&|()'\"\t\n").find(letter) != std::string_view::npos) letter = ' ';
  }
  auto words = split(line, " ");
  std::erase(words, "");
  return words;
}

/// What `sleep` takes: "30", "1.5m", "2d". What cannot be read, such as "infinity", never ends.
Duration sleep_length(std::string word) {
  const bool in_days = word.ends_with('d');
  if (in_days) word.back() = 'h';
  auto length = parse_duration(word + "s");
  if (word.find_first_of("smh") != std::string::npos) length = parse_duration(word);
  return length && *length >= 0s ? std::min(*length, forever) * (in_days ? 24 : 1) : forever;
}

/// How long a script sleeps in all. Absent if it never does.
std::optional<Duration> time_asleep(const std::vector<std::string>& words) {
  std::optional<Duration> total;
  for (std::size_t at = 0; at + 1 < words.size(); ++at) {
    if (words[at] == "sleep" || words[at].ends_with("/sleep")) {
      total = std::min(total.value_or(0s) + sleep_length(words[at + 1]), forever);
    }
  }
  return total && (contains(words, "while") || contains(words, "until")) ? forever : total;
}

std::optional<Duration> parse_length(const std::string& text) {
  const auto length = parse_duration(text);
  return length && *length >= 0s ? length : std::nullopt;
}

/// How long its annotation or its commands say that it runs.
std::optional<Duration> stated_length(const Pod& pod) {
  std::optional<Duration> longest = parse_length(pod.annotation(pod_annotation::run_for).text());
  if (longest) return longest;
  for (const Value& container : containers_of(pod))
    longest = std::max(longest, time_asleep(words_in(container["command"], container["args"])));
  return longest;
}

std::optional<std::int64_t> parse_exit_code(const std::string& text) {
  const auto code = parse_integer(text);
  return code && *code >= 0 && *code <= 255 ? code : std::nullopt;
}

bool is_size(const std::string& text) { return Quantity::parse(text) >= std::optional(Quantity()); }

struct AnnotationRule {
  std::string_view key;
  bool (*accepts)(const std::string& text);
  std::string_view expected;
};

constexpr std::array<AnnotationRule, 5> annotation_rules{{
    {pod_annotation::ready, [](const std::string& text) { return text == "true" || text == "false"; },
     "\"true\" or \"false\""},
    {pod_annotation::run_for, [](const std::string& text) { return parse_length(text).has_value(); },
     "a duration such as 90s"},
    {pod_annotation::exit_code, [](const std::string& text) { return parse_exit_code(text).has_value(); },
     "a number from 0 to 255"},
    {pod_annotation::memory_usage, is_size, "a quantity such as 512Mi"},
    {pod_annotation::disk_usage, is_size, "a quantity such as 2Gi"},
}};

}  // namespace

std::optional<Duration> time_to_ready(const Pod& pod) {
  if (pod.annotation(pod_annotation::ready).text() == "false") return std::nullopt;
  Duration longest = 0s;
  for (const Value& container : containers_of(pod)) {
    for (const std::string_view probe : {"readinessProbe", "startupProbe"}) {
      longest = std::max(longest, seconds_in(container[probe]["initialDelaySeconds"]));
    }
  }
  return longest;
}

std::optional<Duration> time_to_exit(const Pod& pod) {
  // A dump is not validated, and may have been trimmed of them.
  if (containers_of(pod).empty()) return std::nullopt;
  const std::string& policy = pod.json["spec"]["restartPolicy"].text();
  const bool is_told_to =
      pod.annotations.has(pod_annotation::exit_code) || pod.annotations.has(pod_annotation::run_for);
  if (policy != "Never" && policy != "OnFailure" && !is_told_to) return std::nullopt;
  const std::optional<Duration> longest = stated_length(pod);
  if (longest) return *longest < forever ? longest : std::nullopt;
  const bool is_meant_to_end =
      (pod.owner && pod.owner->kind == Kind::Job) || !pod.annotation(pod_annotation::exit_code).is_null();
  return is_meant_to_end ? std::optional(usual_job_length) : std::nullopt;
}

bool is_length_assumed(const Pod& pod) {
  return pod.owner && pod.owner->kind == Kind::Job && !stated_length(pod);
}

int exit_code(const Pod& pod) {
  return static_cast<int>(parse_exit_code(pod.annotation(pod_annotation::exit_code).text()).value_or(0));
}

bool restarts_on_exit(const Pod& pod) {
  const std::string& policy = pod.json["spec"]["restartPolicy"].text();
  return policy != "Never" && (policy != "OnFailure" || exit_code(pod) != 0);
}

std::optional<Duration> restart_back_off(const Pod& pod, std::int64_t restarts) {
  constexpr std::int64_t rounds_followed = 7;
  // The first restart is at once, and a run of ten minutes makes the next one a first.
  if (restarts <= 0 || time_to_exit(pod) >= std::optional<Duration>(10min)) return 0s;
  // A Job counts restarts towards its own end.
  const bool is_counted = pod.owner && pod.owner->kind == Kind::Job;
  if (restarts >= rounds_followed && !is_counted) return std::nullopt;
  return std::min<Duration>(10s * (1 << (std::min(restarts, rounds_followed) - 1)), 5min);
}

bool outgrows_its_disk_limit(const Pod& pod) {
  const auto used = Quantity::from(pod.annotation(pod_annotation::disk_usage));
  if (!used) return false;
  const Quantity limit = pod.spec->total_limits()["ephemeral-storage"];
  return !limit.is_zero() && *used > limit;
}

Duration time_to_stop(const Pod& pod) {
  Duration longest = 0s;
  for (const Value& container : containers_of(pod)) {
    const Value& hook = container["lifecycle"]["preStop"];
    if (hook.is_null()) continue;
    longest = std::max({longest, seconds_in(hook["sleep"]["seconds"]),
                        time_asleep(words_in(hook["exec"]["command"])).value_or(0s)});
  }
  return longest + 1s;
}

std::vector<KubeletEvent> annotation_warnings(const Pod& pod) {
  std::vector<KubeletEvent> warnings;
  for (const AnnotationRule& rule : annotation_rules) {
    const Value& given = pod.annotation(rule.key);
    if (given.is_null() || rule.accepts(given.text())) continue;
    warnings.push_back(
        {true, "InvalidAnnotation",
         fmt::format("{} is ignored: \"{}\" is not {}", rule.key, printable(given.text()), rule.expected)});
  }
  return warnings;
}

}  // namespace berth
