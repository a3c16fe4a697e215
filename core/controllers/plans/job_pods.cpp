#include "controllers/plans/job_pods.hpp"

#include <fmt/core.h>

#include <set>

#include "api/lists.hpp"
#include "api/text.hpp"
#include "controllers/plans/pod_template.hpp"

namespace berth {
namespace {

constexpr std::string_view index_key = "batch.kubernetes.io/job-completion-index";

struct Interval {
  std::int64_t first;
  std::int64_t last;
};

std::vector<Interval> intervals_in(const std::string& text) {
  std::vector<Interval> intervals;
  for (const std::string& part : split(text, ",")) {
    const auto ends =
        map_to(split(part, "-"), [](const std::string& end) { return parse_integer(end).value_or(-1); });
    if (ends.front() >= 0) intervals.push_back({ends.front(), ends.back()});
  }
  return intervals;
}

Value indexed_pod(const Workload& job, std::int64_t index) {
  Value pod = pod_from_template(job);
  Value& metadata = pod.edit("metadata");
  metadata.set("generateName", fmt::format("{}-{}-", job.name, index));
  metadata.edit("annotations").set(index_key, std::to_string(index));
  metadata.edit("labels").set(index_key, std::to_string(index));
  pod.edit("spec").set("hostname", fmt::format("{}-{}", job.name, index));
  return pod;
}

}  // namespace

bool is_finished_job(const Object& job) {
  return job.condition_holds("Complete") || job.condition_holds("Failed");
}

std::optional<std::int64_t> completion_index(const Pod& pod) {
  return parse_integer(pod.annotation(index_key).text());
}

std::string with_index(const std::string& completed, std::int64_t index) {
  auto intervals = intervals_in(completed);
  intervals.push_back({index, index});
  sort_by(intervals, &Interval::first);
  std::vector<Interval> merged;
  for (const Interval next : intervals) {
    if (merged.empty() || next.first > merged.back().last + 1) merged.push_back(next);
    merged.back().last = std::max(merged.back().last, next.last);
  }
  const auto say = [](Interval each) {
    if (each.first == each.last) return std::to_string(each.first);
    return fmt::format("{}{}{}", each.first, each.last == each.first + 1 ? ',' : '-', each.last);
  };
  return join(map_to(merged, say), ",");
}

std::int64_t job_width(const Workload& job, std::int64_t succeeded) {
  const Value& spec = job.json["spec"];
  if (spec["suspend"].boolean() || job.deleted || is_finished_job(job)) return 0;
  const std::int64_t parallelism = spec["parallelism"].integer(1);
  // With no set number of completions, one success means that the work has run out.
  if (!spec.has("completions")) return succeeded > 0 ? 0 : parallelism;
  return std::clamp<std::int64_t>(spec["completions"].integer() - succeeded, 0, parallelism);
}

std::vector<Value> job_pods(const Workload& job, std::span<const Ptr<Pod>> pods, std::int64_t count) {
  if (job.json["spec"]["completionMode"].text() != "Indexed") {
    return std::vector(static_cast<std::size_t>(std::max<std::int64_t>(count, 0)), pod_from_template(job));
  }
  std::set<std::int64_t> taken;
  for (const auto& pod : pods) {
    if (pod->active() || pod->phase == Phase::Succeeded) taken.insert(completion_index(*pod).value_or(-1));
  }
  std::vector<Value> made;
  const auto completed = intervals_in(job.json["status"]["completedIndexes"].text());
  for (std::int64_t index = 0; index < job.json["spec"]["completions"].integer() && std::ssize(made) < count;
       ++index) {
    const auto covers = [&](Interval each) { return each.first <= index && index <= each.last; };
    if (!taken.contains(index) && ranges::none_of(completed, covers)) made.push_back(indexed_pod(job, index));
  }
  return made;
}

}  // namespace berth
