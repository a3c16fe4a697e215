#include "shell/simulation/answers.hpp"

#include "api/selector_syntax.hpp"
#include "base/json.hpp"
#include "base/wording.hpp"
#include "base/yaml.hpp"

namespace berth::shell {

void print_answer(Call& call, const std::function<Answer()>& ask) {
  const std::string format = call.args.text("output", "text");
  if (format != "text" && format != "json" && format != "yaml")
    throw call.misuse("-o takes text, json or yaml");
  const Speaking speaking(format == "text" ? call.wording : Value());
  const Answer answer = ask();
  if (call.environment.on_answer) return call.environment.on_answer(answer.json);
  if (format == "text")
    call.out += answer.text(call.args.on("verbose") ? Detail::Verbose : Detail::OneScreen);
  if (format == "json") call.out += to_json(answer.json, 2) + "\n";
  if (format == "yaml") call.out += to_yaml(answer.json);
  call.status = static_cast<int>(answer.status);
  if (answer.status == Answer::Status::Unknown) call.gaps = answer.json["gaps"];
}

Scope scope_of(const Call& call) {
  return {call.args.on("all-namespaces") ? "" : call.args.text("namespace"),
          parse_selector(call.args.text("selector"))};
}

Policy policy_of(const Call& call) {
  Policy policy;
  policy.fail_on(call.args.all("fail-on"));
  return policy;
}

}  // namespace berth::shell
