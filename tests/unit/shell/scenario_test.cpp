#include "shell/scenario.hpp"

#include <doctest/doctest.h>

namespace berth {
namespace {

using Texts = std::vector<std::string>;

Shell default_shell() { return Shell(Cluster(default_cluster_files())); }

}  // namespace

TEST_CASE("a scenario is printed as it was written") {
  const std::string text =
      "# berth scenario 1\n\n$ cat <<'EOF'\n$ ls\n\n# x\nEOF\n\\$ ls\n\n\\# x\n\n# Next.\n$ echo a \\\n  "
      "b\na b\n\n# End.\n";
  const Scenario scenario = parse_scenario(text);
  REQUIRE(scenario.steps.size() == 2);
  CHECK(scenario.steps[0].output == "$ ls\n\n# x\n");
  CHECK(scenario.steps[1].remarks == "\n# Next.\n");
  CHECK(scenario.steps[1].line == 13);
  Shell terminal = default_shell();
  CHECK(print_scenario(play(scenario, terminal)) == text);
}

TEST_CASE("a scenario that cannot be read says where") {
  CHECK_THROWS_WITH(
      parse_scenario("# berth scenario 2\n$ ls\n"),
      "line 1: this scenario is in format 2, and this Berth reads format 1\n  Open it with a newer Berth.");
  CHECK_THROWS_WITH(parse_scenario("$ ls\n$ cat <<EOF\na\n"),
                    "line 2: the input ended while waiting for a line with only EOF");
  CHECK_THROWS(parse_scenario("kubectl get pods\n"));
}

TEST_CASE("a difference shows its command and its lines, but not blanks at their ends") {
  const Scenario expected = parse_scenario("$ ls\na  \n$ cat f\na\nb\nc\n");
  CHECK(differences(expected, parse_scenario("$ ls\na\n$ cat f\na\nx\ny\nc\n"), "s.txt") ==
        "s.txt:3: $ cat f\n  a\n- b\n+ x\n+ y\n  c\n");
}

TEST_CASE("completion offers commands, flags, types and names") {
  const Shell terminal = default_shell();
  CHECK(terminal.complete("kub").candidates == Texts{"kubectl"});
  CHECK(terminal.complete("k rollout re").candidates == Texts{"restart", "resume"});
  CHECK(terminal.complete("kubectl get nodes | gr").candidates == Texts{"grep"});
  CHECK(terminal.complete("kubectl drain node-1 --ig").candidates == Texts{"--ignore-daemonsets"});
  CHECK(terminal.complete("kubectl get depl").candidates == Texts{"deployments"});
  CHECK(terminal.complete("kubectl describe no c").candidates == Texts{"control-plane"});
  CHECK(terminal.complete("kubectl get node/c").candidates == Texts{"node/control-plane"});
  CHECK(terminal.complete("kubectl get pods -n kube-s").candidates == Texts{"kube-system"});
  CHECK(terminal.complete("node fill node-1 d").candidates == Texts{"disk"});
  CHECK(terminal.complete("ssh node-1 systemctl sto").start == 21);
}

TEST_CASE("undo takes back a whole line, and skips lines that changed nothing") {
  Shell terminal = default_shell();
  const auto state = [&] { return terminal.run("kubectl get nodes,pods,events -o yaml")[0].output; };
  const std::string before = state();
  terminal.run("kubectl run a --image=x && sleep 1h\nkubectl run a --image=x\nkubectl uncordon node-1");
  CHECK(state() != before);
  CHECK(terminal.run("undo")[0].output == "undid: kubectl run a --image=x && sleep 1h\n");
  CHECK(state() == before);
}

}  // namespace berth
