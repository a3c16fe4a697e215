#include "advice/check/check.hpp"

#include "advice/check/examination.hpp"
#include "advice/check/root_causes.hpp"
#include "advice/check/verdict.hpp"
#include "advice/findings/listing.hpp"
#include "advice/what_if/notes.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "cluster/node_groups/groups.hpp"

namespace berth {
namespace {

using namespace forecast;

std::string say_readiness(Answer::Status status, const Findings& findings) {
  const std::string counts = count_by_severity(findings);
  if (status == Answer::Status::No) return tr("The cluster is not ready for maintenance: {}.", counts);
  return counts.empty() ? tr("The cluster is ready for maintenance.")
                        : tr("The cluster is ready for maintenance, with {}.", counts);
}

/// What was tried on the whole cluster, whatever the scope and whatever is accepted.
Section tally_of(const Examination& examination, std::int64_t nodes) {
  if (nodes == 0) return {Section::Place::Cause};
  const PointNames& unrecoverable = examination.unrecoverable;
  Lines parts;
  if (const auto pods = examination.pending_pods; pods > 0)
    parts.push_back(tr_plural(pods, "{} is Pending.", "{} are Pending.", count_of(pods, "pod")));
  parts.push_back(tr("{} of {} can be drained.", nodes - std::ssize(examination.undrainable.nodes),
                     count_of(nodes, "node")));
  if (unrecoverable.empty()) {
    parts.push_back(tr("It recovers from the loss of any node."));
  } else {
    parts.push_back(tr("It never recovers from the loss of {} and {}.",
                       count_of(std::ssize(unrecoverable.nodes), "node"),
                       count_of(std::ssize(unrecoverable.zones), "zone")));
  }
  return {Section::Place::Cause, "", {join(parts, " ")}};
}

}  // namespace

Answer check(Cluster cluster, Findings lint, const CheckQuestion& question) {
  const Baseline baseline(std::move(cluster), question.accepted);
  const ObjectSet& objects = baseline.start.objects();
  require_distinct_groups(objects);
  question.review.scope.require_any_of(objects);
  Examination examination = examine(baseline, question.review.policy, question.workers);
  doubt_without_nodes(baseline.start, examination.finder);
  append(lint, examination.findings);
  question.review.select(lint, objects);
  Findings findings = by_root_cause(std::move(lint));
  question.review.add_sources(findings);

  const Answer::Status status = status_under(question.review.policy, findings, examination.finder);
  Answer answer = answer_with(status, say_readiness(status, findings), findings);
  answer.sections.insert(answer.sections.begin(), tally_of(examination, objects.count(Kind::Node)));
  answer.json.set("pendingPods", examination.pending_pods);
  answer.json.set("undrainable", Value::array_of(examination.undrainable.titles()));
  answer.json.set("unrecoverable", Value::array_of(examination.unrecoverable.titles()));
  answer.name_version(baseline.start.features());
  answer.add_gaps(tr("Berth cannot tell whether the cluster is ready for maintenance."),
                  examination.finder.counted(), examination.finder.uncounted());
  answer.add_notes(notes_on(baseline));
  return answer;
}

}  // namespace berth
