#include <fmt/core.h>

#include "advice/lint/rules.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace berth::linting {
namespace {

void check_bytes(const Value& written, std::string_view resource, const std::string& path,
                 Complaints& found) {
  // No process starts in less. The fraction that `1.1Gi` leaves is no mistake, so size decides.
  const Quantity too_little = Quantity::of_bytes(64 << 10);
  const auto amount = Quantity::from(written);
  if (!amount || amount->is_zero() || *amount > too_little || amount->text().ends_with("Ki")) return;
  const std::int64_t millis = amount->millis();
  // Kubernetes rewrites 2000m as 2, so a whole number may come from either slip.
  const std::string mend =
      millis % 1000 != 0 ? tr("Write {}Mi: m means thousandths.", millis)
                         : tr("Give a unit, such as {}Mi. A plain number is bytes, and m means thousandths.",
                              amount->units() < 16 ? millis : amount->units());
  found.push_back(
      {path, tr("{} of {} is {:g} bytes.", amount->text(), resource, static_cast<double>(millis) / 1000),
       mend});
}

void check_memory(const Value& resources, const std::string& path, Complaints& found) {
  for (const std::string_view resource : {"memory", "ephemeral-storage"}) {
    const Value& limit = resources["limits"][resource];
    const Value& request = resources["requests"][resource];
    check_bytes(limit, resource, fmt::format("{}resources.limits.{}", path, resource), found);
    // A request that was filled in from the limit is the same slip.
    if (request == limit && request.line() == limit.line()) continue;
    check_bytes(request, resource, fmt::format("{}resources.requests.{}", path, resource), found);
  }
}

/// What a node needs before it can run anything else has to run on every node, whatever its state.
bool is_infrastructure(const Subject& subject) {
  return subject.is_run_by(Kind::DaemonSet) || subject.object->ns == "kube-system" ||
         subject.pod->json["spec"]["priorityClassName"].text().starts_with("system-");
}

}  // namespace

Complaints memory_in_millibytes(const Subject& subject, const Survey& /*survey*/) {
  Complaints found;
  const Value& spec = subject.pod->json["spec"];
  for (const char* list : {"initContainers", "containers"}) {
    for (int at = 0; const Value& container : spec[list].items())
      check_memory(container["resources"], fmt::format("{}[{}].", list, at++), found);
  }
  check_memory(spec["resources"], "", found);
  for (int at = 0; const Value& volume : spec["volumes"].items())
    check_bytes(volume["emptyDir"]["sizeLimit"], "storage",
                fmt::format("volumes[{}].emptyDir.sizeLimit", at++), found);
  return found;
}

Complaints tolerates_everything(const Subject& subject, const Survey& /*survey*/) {
  if (is_infrastructure(subject)) return {};
  Complaints found;
  for (std::size_t at = 0; at < subject.spec().tolerations.size(); ++at) {
    const Toleration& toleration = subject.spec().tolerations[at];
    if (!toleration.key.empty() || toleration.seconds || toleration.effect == Effect::PreferNoSchedule)
      continue;
    std::vector<std::string> results;
    if (toleration.effect != Effect::NoExecute)
      results.emplace_back(tr("can be placed on cordoned, failing and reserved nodes"));
    if (toleration.effect != Effect::NoSchedule) results.emplace_back(tr("is never moved off a dead node"));
    found.push_back(
        {fmt::format("tolerations[{}]", at),
         tr("A toleration with no key matches every key, so the pod {}.", join(results, tr(", and "))),
         tr("Give the key of the taint that is meant.")});
  }
  return found;
}

Complaints not_in_terms_cancel(const Subject& subject, const Survey& /*survey*/) {
  if (!subject.spec().node_affinity.required) return {};
  // From a term with the values of one NotIn left out, to the first such NotIn.
  std::map<std::string, const Requirement*> earlier;
  for (int at = 0; const NodeTerm& term : subject.spec().node_affinity.required->terms) {
    for (const auto& requirements : {&term.labels, &term.names}) {
      for (const Requirement& each : *requirements) {
        if (each.op != Requirement::Operator::NotIn) continue;
        std::vector<Requirement> rest = term.labels;
        append(rest, term.names);
        std::erase(rest, each);
        const Requirement& first =
            *earlier.try_emplace(each.key + ";" + Selector(rest).text(), &each).first->second;
        if (first.values == each.values) continue;
        return {{fmt::format("{}.nodeSelectorTerms[{}]", required_nodes_path, at),
                 tr("A node has to pass only one term, so one that fails `{}` or `{}` gets in by the other.",
                    first.text(), each.text()),
                 tr("Put both expressions in one term, where both must hold.")}};
      }
    }
    ++at;
  }
  return {};
}

Complaints node_name_in_template(const Subject& subject, const Survey& /*survey*/) {
  // An operator that pins a workload of its own has chosen that node.
  const bool is_operators = subject.object->owner && !subject.object->owner->kind;
  const std::string& node = subject.pod->node_name;
  if (subject.object->kind == Kind::Pod || node.empty() || is_operators) return {};
  return {{"nodeName",
           tr("Every pod goes to {} without the scheduler. They return there during a drain, and "
              "fail over and over if it is full or gone.",
              node),
           tr("Use nodeSelector: {{{}: {}}}.", hostname_label, node)}};
}

}  // namespace berth::linting
