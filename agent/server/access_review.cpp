#include "server/access_review.hpp"

#include <fmt/core.h>

#include "api/schema/protobuf.hpp"
#include "base/error.hpp"
#include "server/translate.hpp"

namespace berth::server {

bool is_access_review(const http::Request& request) {
  return request.method == "POST" && request.path == "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
}

Response review_access(const Caller& caller, const http::Request& request) {
  if (!caller.is_administrator()) {
    throw Error(fmt::format("node \"{}\" may not POST {}", caller.host, request.path),
                Error::Reason::Forbidden);
  }
  // Berth has no schema by which to read the question as protobuf, and the answer does not turn on it.
  http::Request readable = request;
  if (request.header("content-type").starts_with(protobuf_media_type)) readable.body.clear();
  const Value question = to_request(readable).body;
  return {201,
          {{"apiVersion", "authorization.k8s.io/v1"},
           {"kind", "SelfSubjectAccessReview"},
           {"spec", question["spec"].is_map() ? question["spec"] : Value::map()},
           {"status", Value{{"allowed", true}}}}};
}

}  // namespace berth::server
