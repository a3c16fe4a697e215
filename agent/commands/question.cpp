#include "commands/question.hpp"

#include <fmt/core.h>

#include <thread>

#include "api/selector_syntax.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "commands/processes.hpp"

namespace berth::cli {
namespace {

/// Each process may come to hold as much memory as the first.
constexpr std::int64_t most_jobs_by_default = 8;

/// With one more than there are cores, a few long runs share them evenly, and none is left to run alone.
std::int64_t default_jobs() {
  const std::int64_t cores = std::thread::hardware_concurrency();
  return cores < 2 ? 1 : std::min(cores + 1, most_jobs_by_default);
}

std::string say_scope(const Scope& scope) {
  const std::string labels = scope.selector.matches_everything() ? "" : " with " + scope.selector.text();
  return fmt::format("Only for the objects{}{}.", labels,
                     scope.ns.empty() ? "" : " in namespace " + scope.ns);
}

/// What the answer is for. `cluster` is null unless a live one was read.
Section footer_for(const client::Kubeconfig* cluster, const Loaded& files, const Scope& scope) {
  const std::string context = cluster ? fmt::format("the context {}, on ", cluster->context) : "";
  Lines lines{one_line(fmt::format("For {}{}.", context, files.version.text()))};
  if (!scope.is_everything()) lines.push_back(one_line(say_scope(scope)));
  return {Section::Place::Footer, "", std::move(lines)};
}

/// An Error in a flag's value is wrong usage, which has its own exit status.
auto as_usage(const auto& read_flag) {
  try {
    return read_flag();
  } catch (const Error& problem) {
    throw UsageError{problem.what()};
  }
}

}  // namespace

void Question::declare(Flags& flags, const std::vector<std::string>& more_formats) {
  inputs.declare(flags, Inputs::Otherwise::CurrentContext);
  flags.texts("--accept", gap_names_,
              "Take Berth's own reading of the gaps with these reasons, such as webhook,operator");
  output_.declare(flags, more_formats);
}

void Question::declare_namespace(Flags& flags, const std::string& help) {
  flags.text("-n,--namespace", ns, help);
  flags.flag("-A,--all-namespaces", is_for_all_namespaces,
             "Look in every namespace, whatever the context's is");
}

void Question::declare_scope(Flags& flags) {
  declare_namespace(flags, "Answer only for this namespace, which is also that of manifests that name none");
  flags.text("-l,--selector", selector, "Answer only for the pods and workloads with these labels");
}

void Question::declare_policy(Flags& flags) {
  flags.texts("--fail-on", fail_on_, "What exits 3: error, warning, note, outage or 'outage>30s'");
  flags.suggest("--fail-on", {"error", "warning", "note", "outage"});
  flags.texts("--baseline", baselines_, "A file of findings to accept, as -o baseline writes it");
}

void Question::declare_jobs(Flags& flags) {
  flags.number("--jobs", jobs_, "How many runs to do at once. 0 chooses by the cores, up to 8");
}

std::vector<Gap::Reason> Question::accepted() const {
  return as_usage([&] { return gap_reasons_named(gap_names_); });
}

Scope Question::scope() {
  answered_for_ = {is_for_all_namespaces ? "" : ns, as_usage([&] { return parse_selector(selector); })};
  return answered_for_;
}

Scope Question::take_scope() {
  if (!ns.empty()) inputs.ns = ns;
  return scope();
}

Policy Question::policy(Severity least_severity) const {
  Policy policy{least_severity};
  as_usage([&] { policy.fail_on(fail_on_); });
  for (const std::string& file : baselines_) {
    const std::string text = read_file(file);
    try {
      policy.accept_all_in(parse_yaml(text));
    } catch (Error& problem) {
      problem.file = file;
      throw;
    }
  }
  return policy;
}

Workers Question::workers() const {
  if (jobs_ < 0) throw UsageError{"--jobs: give a number that is not negative"};
  return {over_processes(jobs_ > 0 ? jobs_ : default_jobs()), [this](std::size_t done, std::size_t total) {
            line.show(fmt::format("Running: {} of {}", done, total));
          }};
}

std::string Question::namespace_meant() {
  const client::Kubeconfig* cluster = inputs.live_cluster();
  const bool has_own = cluster && cluster->default_namespace != "default" && !is_for_all_namespaces;
  return ns.empty() && has_own ? cluster->default_namespace : ns;
}

int Question::answer(const std::function<Answer(const Loaded& files, const ClusterOptions& options)>& ask) {
  // Wrong usage is told before any time goes on loading.
  accepted();
  output_.check_usage();
  const ClusterOptions options = inputs.options();
  try {
    line.show("Loading");
    const Loaded& files = inputs.load();
    applied.options = inputs.renderer.options;
    applied.options.kubernetes_version = files.version.version.text();
    if (const std::string meant = namespace_meant(); !meant.empty()) applied.options.ns = meant;
    line.show("Running");
    Answer answer = ask(files, options);
    line.show("");
    if (applied.releases().empty()) inputs.check_chart_flags();

    const client::Kubeconfig* cluster = inputs.live_cluster();
    answer.sections.push_back(footer_for(cluster, files, answered_for_));
    if (cluster) answer.json.set("context", cluster->context);
    return output_.print(answer, &files);
  } catch (Error& error) {
    line.show("");
    applied.relocate(error);
    inputs.renderer.relocate(error);
    throw;
  }
}

}  // namespace berth::cli
