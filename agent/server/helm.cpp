#include "server/helm.hpp"

#include "base/error.hpp"
#include "node/pod_plan.hpp"

namespace berth::server {

void refuse_helms_apply(const http::Request& request) {
  if (!request.header("user-agent").starts_with("Helm/")) return;
  if (!request.header("content-type").starts_with("application/apply-patch+")) return;
  throw Error(
      "Berth does not support server-side apply: give helm --server-side=false, after `helm uninstall` if "
      "this was a new release",
      Error::Reason::UnsupportedMediaType);
}

void let_hook_pod_end(Request& request) {
  const Value& pod = request.body;
  if (request.method != "POST" || pod["kind"].text() != "Pod") return;
  const Value& annotations = pod["metadata"]["annotations"];
  const std::string& policy = pod["spec"]["restartPolicy"].text();
  const bool may_end = policy == "Never" || policy == "OnFailure";
  if (!may_end || !annotations.has("helm.sh/hook") || annotations.has(pod_annotation::exit_code)) return;
  request.body.edit("metadata").edit("annotations").set(pod_annotation::exit_code, "0");
}

}  // namespace berth::server
