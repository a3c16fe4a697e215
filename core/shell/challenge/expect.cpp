#include "shell/challenge/expect.hpp"

#include "base/wording.hpp"
#include "shell/kubectl/resources.hpp"

namespace berth::shell {

void report_unmet(Call& call, std::string sentence) {
  call.say("{}", sentence);
  call.status = 1;
  call.environment.unmet_expectation = std::move(sentence);
}

std::string expected_namespace(const Call& call) {
  const auto& challenge = call.environment.challenge;
  return call.args.text("namespace", challenge ? challenge->start->ns : call.environment.ns);
}

Target::Target(const Call& call, const std::string& word) {
  const std::size_t slash = word.find('/');
  kind = required_kind(call, word.substr(0, slash)).kind;
  if (info(kind).namespaced) ns = expected_namespace(call);
  if (slash != std::string::npos) name = word.substr(slash + 1);
}

std::string Target::title() const { return fmt::format("{}/{}", lower_case(info(kind).name), name); }

Bounds::Bounds(const Arguments& args)
    : least_(args.integer(args.has("exactly") ? "exactly" : "at-least")),
      most_(args.integer(args.has("exactly") ? "exactly" : "at-most")) {}

std::string Bounds::missed_by(std::int64_t number) const {
  const bool is_low = least_ && number < *least_;
  const bool is_high = most_ && number > *most_;
  if (!is_low && !is_high) return "";
  if (must_be_none()) return tr("none");
  if (least_ == most_) return tr("exactly {}", *least_);
  return is_low ? tr("at least {}", *least_) : tr("at most {}", *most_);
}

}  // namespace berth::shell
