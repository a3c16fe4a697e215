#include "advice/questions.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "commands/question.hpp"

namespace berth::cli {
namespace {

struct Explain : Question {
  Answer ask(const Loaded& files, const ClusterOptions& options) {
    if (words.empty()) return explain_pending(files, options, accepted(), scope());
    const std::string name = join(words, "/");
    // A name that the context's namespace lacks is still found where only one other has it.
    const std::string meant = namespace_meant();
    const auto is_there = [&](const ObjectPtr& each) {
      return each->ns == meant && each->name == split(name, "/").back();
    };
    const bool is_in_meant = !ns.empty() || (!meant.empty() && ranges::any_of(files.order, is_there));
    return explain(files, options, {name, is_in_meant ? meant : "", after_scheduling, accepted()});
  }

  std::vector<std::string> words;
  bool after_scheduling = false;
};

}  // namespace

Action explain_command(Flags& flags) {
  const auto given = std::make_shared<Explain>();
  flags.texts(
      "POD", given->words,
      "NAME or NAMESPACE/NAME of a pod, or a workload such as deploy/web. Without it: all that are Pending");
  given->declare(flags);
  given->declare_scope(flags);
  flags.flag("--after-scheduling", given->after_scheduling,
             "First place every pending pod that can be placed");
  return [given] {
    if (given->words.size() > 2)
      throw UsageError{"give one pod or workload, or none for all that are Pending"};
    if (!given->words.empty() && !given->selector.empty())
      throw UsageError{"give either a pod or -l SELECTOR"};
    // With a pod, -n only says where to look for it.
    if (!given->ns.empty() && (given->words.empty() || given->inputs.has_renderings()))
      given->inputs.ns = given->ns;
    return given->answer(
        [&](const Loaded& files, const ClusterOptions& options) { return given->ask(files, options); });
  };
}

}  // namespace berth::cli
