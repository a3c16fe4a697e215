#include "advice/pending_answer.hpp"

#include "advice/fixes/fixes.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth {
namespace {

/// The search for a fix copies the scheduler, and one screen has room for no more.
constexpr std::size_t most_causes_with_fixes = 6;

/// With its first `most` workloads.
std::string pending_entry(const PendingCause& cause, const std::vector<Fix>& fixes, std::size_t most) {
  Lines lines{one_line(cause.workloads.front().example())};
  if (!fixes.empty()) lines.push_back(tr("Tried: ") + fix_entry(fixes.front()));
  for (std::size_t at = 1; at < std::min(most, cause.workloads.size()); ++at)
    lines.push_back(one_line(cause.workloads[at].example()));
  return one_line(say_pending(cause)) + "\n" + indented(join(lines, "\n"), "  ");
}

Value pending_cause_json(const PendingCause& cause, const std::vector<Fix>& fixes) {
  const auto workload_json = [](const PendingWorkload& each) {
    return Value{{"workload", each.subject},
                 {"why", each.reason.why},
                 {"pods", Value::array_of(map_to(each.pods, &Pod::id))}};
  };
  return {{"cause", cause.cause()},
          {"pods", Value::array_of(map_to(cause.pods(), &Pod::id))},
          {"workloads", Value::array(map_to(cause.workloads, workload_json))},
          {"fixes", fixes_json(fixes)}};
}

}  // namespace

std::string say_pending(const PendingCause& cause) {
  const std::string pods = count_of(std::ssize(cause.pods()), "pod");
  const auto workloads = std::ssize(cause.workloads);
  return (workloads == 1 ? pods : tr("{} of {}", pods, count_of(workloads, "workload"))) + tr(": ") +
         cause.cause();
}

Answer pending_answer(Answer::Status status, std::span<const Ptr<Pod>> pods, Cluster& cluster) {
  constexpr std::size_t most_lines = 32;
  Lines entries;
  Lines digest;
  Value json = Value::array();
  for (const PendingCause& cause : pending_causes(pods, cluster)) {
    const Pod& first = *cause.workloads.front().pods.front();
    const auto fixes = entries.size() < most_causes_with_fixes
                           ? smallest_fixes(first, cluster.assess(first), cluster)
                           : std::vector<Fix>();
    const std::string blank_line = entries.empty() ? "" : "\n";
    entries.push_back(blank_line + pending_entry(cause, fixes, cause.workloads.size()));
    digest.push_back(blank_line + pending_entry(cause, fixes, 1));
    json.push(pending_cause_json(cause, fixes));
  }
  const auto count = std::ssize(pods);
  const std::string summary = pods.empty()
                                  ? tr("No pod stays Pending.")
                                  : tr_plural(count, "{} is Pending, for {}.", "{} are Pending, for {}.",
                                              count_of(count, "pod"), count_of(std::ssize(entries), "cause"));
  return {status,
          summary,
          {{Section::Place::Cause, "", std::move(entries), most_lines, std::move(digest)}},
          {{"summary", summary}, {"pending", count}, {"causes", json}}};
}

}  // namespace berth
