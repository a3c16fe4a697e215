#include "advice/check/verdict.hpp"

#include "base/lists.hpp"
#include "base/wording.hpp"

namespace berth::forecast {

Answer::Status status_under(const Policy& policy, const Findings& findings, const gaps::Finder& finder) {
  const auto fails = [&](const Finding& each) { return policy.fails(each); };
  if (ranges::any_of(findings, [&](const Finding& each) { return fails(each) && !each.is_in_doubt; }))
    return Answer::Status::No;
  return finder.could_harm() || ranges::any_of(findings, fails) ? Answer::Status::Unknown
                                                                : Answer::Status::Yes;
}

void doubt_without_nodes(const Cluster& cluster, gaps::Finder& finder) {
  if (cluster.objects().count(Kind::Node) > 0) return;
  finder.count({Gap::Reason::UnreadInput, Gap::Could::Harm,
                tr("The input holds no Node, so nothing was drained or failed."),
                tr("Give it a snapshot or a live cluster, or ask `berth lint`.")});
}

}  // namespace berth::forecast
