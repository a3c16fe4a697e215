#include "advice/answer.hpp"
#include "advice/caveats.hpp"
#include "advice/find_pod.hpp"
#include "advice/fixes/fixes.hpp"
#include "advice/questions.hpp"
#include "base/wording.hpp"
#include "shell/kubectl/client.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {

void verbs::why(Call& call) {
  if (call.args.words.empty()) throw call.misuse("give the name of a pod or a workload");
  // With no namespace chosen, a name that only one namespace has is found there.
  const bool has_namespace = call.args.has("namespace") || call.environment.ns != "default";
  const Ptr<Pod> pod =
      find_pod(call.cluster().store(), join(call.args.words, "/"), has_namespace ? namespace_of(call) : "");
  const Speaking speaking(call.wording);
  const Assessment assessment = call.cluster().assess(*pod);
  const auto fixes = smallest_fixes(*pod, assessment, call.cluster());
  Answer answer =
      explain(*pod, assessment, fixes, call.cluster(), gap_reasons_named(call.args.all("accept")));
  answer.add_notes(caveats_about({&pod, 1}, call.cluster().objects()));
  call.out += answer.text;
  // That a pod is pending is an answer like any other here.
  if (answer.status != Answer::Status::Unknown) return;
  call.status = static_cast<int>(answer.status);
  call.gaps = answer.json["gaps"];
}

}  // namespace berth::shell
