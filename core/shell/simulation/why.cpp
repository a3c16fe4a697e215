#include "advice/caveats.hpp"
#include "advice/find_pod.hpp"
#include "advice/fixes/fixes.hpp"
#include "advice/questions.hpp"
#include "shell/kubectl/client.hpp"
#include "shell/simulation/answers.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

Answer explain_named(Call& call, const std::vector<Gap::Reason>& accepted) {
  // With no namespace chosen, a name that only one namespace has is found there.
  const bool has_namespace =
      !call.args.on("all-namespaces") && (call.args.has("namespace") || call.environment.ns != "default");
  const Ptr<Pod> pod =
      find_pod(call.cluster().store(), join(call.args.words, "/"), has_namespace ? namespace_of(call) : "");
  const Assessment assessment = call.cluster().assess(*pod);
  const auto fixes = smallest_fixes(*pod, assessment, call.cluster());
  Answer answer = explain(*pod, assessment, fixes, call.cluster(), accepted);
  answer.add_notes(caveats_about({&pod, 1}, call.cluster().objects()));
  return answer;
}

}  // namespace

void verbs::why(Call& call) {
  const auto accepted = gap_reasons_named(call.args.all("accept"));
  print_answer(call, [&] {
    return call.args.words.empty() ? explain_pending(call.cluster(), accepted, scope_of(call))
                                   : explain_named(call, accepted);
  });
  // That a pod is pending is an answer like any other here.
  if (call.status == static_cast<int>(Answer::Status::No)) call.status = 0;
}

}  // namespace berth::shell
