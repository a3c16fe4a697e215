#include <doctest/doctest.h>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "shell/language/flags.hpp"
#include "shell/language/prompt.hpp"
#include "shell/language/syntax.hpp"
#include "shell/shell.hpp"

namespace berth::shell {
namespace {

using Texts = std::vector<std::string>;

std::string output_of(std::string_view text) {
  Shell terminal{Cluster(Loaded())};
  return join(map_to(terminal.run(text), &Exchange::output), "");
}

Arguments parsed(const Texts& line) {
  return {line, read_flags(
                    "A,all w,watch o,output=FORMAT L,labels=KEYS count=N wait=DURATION dry-run=MODE?client")};
}

}  // namespace

TEST_CASE("words are quoted and expanded as in bash") {
  CHECK(output_of(R"(echo a'b  c'"d\"e\x" f\ g '' h#i # j)") == "ab  cd\"e\\x f g  h#i\n");
  CHECK(output_of("A='x   y'; echo $A \"$A\" '$A' ${A}z $ $B.") == "x y x   y $A x yz $ .\n");
  CHECK(output_of("echo $(echo \"a)\" $(echo b))c") == "a) bc\n");
  CHECK(output_of("echo a\\\nb \\\n c\r\necho d |\n cat") == "ab c\nd\n");
}

TEST_CASE("dollar quotes spell bytes, as the commands that Berth prints do") {
  CHECK(output_of(R"(echo $'a\nb\x27\'\\ $A'c "$'d'")") == "a\nb''\\ $Ac $'d'\n");
  CHECK(output_of(R"(echo $'\xe4\xbd\xa0\x9z')") == "你\tz\n");
  CHECK(Shell::is_unfinished(R"(echo $'a\')"));
}

TEST_CASE("only a here-document with a bare delimiter is expanded") {
  CHECK(output_of("A=1\ncat <<EOF\n$A \\$A '$A' # x\nEOF") == "1 $A '1' # x\n");
  CHECK(output_of("A=1\ncat <<'EOF' | cat\n$A \\$A\nEOF\necho z") == "$A \\$A\nz\n");
  CHECK(output_of("cat <<-END\n\t\ta\n  b\n\tEND") == "a\n  b\n");
}

TEST_CASE("text is unfinished inside a quote, a here-document or a continued line") {
  for (const char* text : {"echo 'a", "echo \"a\n", "cat <<EOF\na\n", "cat <<EOF", "echo a \\", "echo a \\\n",
                           "echo a |\n", "echo a &&", "echo $(ls"}) {
    CHECK_MESSAGE(Shell::is_unfinished(text), text);
  }
  for (const char* text : {"", "echo a # it's", "cat <<EOF\nit's\nEOF", "echo a \\\nb", "echo | |"}) {
    CHECK_MESSAGE(!Shell::is_unfinished(text), text);
  }
}

TEST_CASE("a pasted prompt is ignored") {
  for (const std::string prompt :
       {"$ ", "% ", "[root@master ~]# ", "[root@master ~]#", "root@k8s:~# ", "me@laptop:~/demo$ ",
        "me@mac demo % ", "PS C:\\Users\\me> ", "controlplane:~$ "}) {
    CHECK(without_prompt(prompt + "kubectl get pods") == "kubectl get pods");
  }
  for (const char* line : {"# a comment", "ls # x", "echo 100% done", "ssh root@n1 echo $ x", "A=5% ls"})
    CHECK(without_prompt(line) == line);
  CHECK(output_of("$ cat <<EOF\n> a: 1\n>   b\n> EOF") == "a: 1\n  b\n");
}

TEST_CASE("a here-document keeps its own \"> \", unless its delimiter has a prompt too") {
  CHECK(output_of("cat <<'EOF'\n> quoted\n>\n>> twice\nplain\nEOF") == "> quoted\n>\n>> twice\nplain\n");
  CHECK(output_of("cat <<'EOF'\n> > quoted\n> EOF") == "> quoted\n");
}

TEST_CASE("head and tail read a count with a sign as GNU's do") {
  CHECK(output_of("seq 5 | tail -n -2") == "4\n5\n");
  CHECK(output_of("seq 2 | tail -n -9") == "1\n2\n");
  CHECK(output_of("seq 5 | tail -n +4") == "4\n5\n");
  CHECK(output_of("seq 5 | head -n -3") == "1\n2\n");
  CHECK(output_of("seq 2 | head -n -0") == "1\n2\n");
  CHECK(output_of("seq 5 | head -3 | tail -1") == "3\n");
}

TEST_CASE("a syntax error costs only its own line") {
  CHECK(output_of("echo a >\necho b") == "berth: syntax error near unexpected token `newline'\nb\n");
}

TEST_CASE("text that doubles itself meets a limit") {
  std::string text = "A=0123456789abcdef";
  for (int round = 0; round < 20; ++round) text += "\nA=$A$A";
  CHECK(output_of(text).starts_with("berth: a line's variables and $(...) may expand to 4 MiB"));
}

TEST_CASE("flags are read as kubectl reads them") {
  for (const Texts& line : {Texts{"-o", "wide"},
                            {"-owide"},
                            {"-o=wide"},
                            {"--output", "wide"},
                            {"--output=wide"},
                            {"-Awowide"},
                            {"-o", "json", "-o", "wide"}}) {
    CHECK(parsed(line).text("output") == "wide");
  }
  const Arguments mixed = parsed(
      {"a", "--all=false", "-w", "--dry-run", "b", "-L", "x,y", "-Lz", "--count", "-1", "-", "--", "-o"});
  CHECK(mixed.words == Texts{"a", "b", "-", "-o"});
  CHECK(mixed.dash == 3);
  CHECK(!mixed.on("all"));
  CHECK(mixed.on("watch"));
  CHECK(mixed.text("dry-run") == "client");
  CHECK(mixed.list("labels") == Texts{"x", "y", "z"});
  CHECK(mixed.integer("count") == -1);
}

TEST_CASE("a wrong flag gets kubectl's words") {
  CHECK_THROWS_WITH(parsed({"-Az"}), "unknown shorthand flag: 'z' in -z");
  CHECK_THROWS_WITH(parsed({"--output"}), "flag needs an argument: --output");
  CHECK_THROWS_WITH(parsed({"--wait=5"}),
                    R"(invalid argument "5" for "--wait" flag: time: missing unit in duration "5")");
}

}  // namespace berth::shell
