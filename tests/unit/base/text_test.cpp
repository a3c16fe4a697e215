#include "base/text.hpp"

#include <doctest/doctest.h>

#include "base/base64.hpp"

using namespace berth;

TEST_CASE("only a whole decimal number is an integer") {
  CHECK(parse_integer("+12") == 12);
  for (const auto* text : {"", "1.0", "+-1", " 1", "9223372036854775808"}) CHECK_FALSE(parse_integer(text));
}

TEST_CASE("a misspelling finds its word, and a stranger finds none") {
  const std::vector<std::string> words{"nodeName", "nodeSelector"};
  CHECK(closest("nodeselectr", words) == "nodeSelector");
  CHECK_FALSE(closest("volumes", words));
}

TEST_CASE("control characters are spelt out") {
  CHECK(printable("a\x1b[0m\n\u009bé") == "a\\x1b[0m\n\\u009bé");
}

TEST_CASE("columns align by characters, not bytes") {
  const std::vector<std::vector<std::string>> rows{{"é", "1"}, {"abc", "2"}};
  CHECK(align_columns(rows, 2) == "é    1\nabc  2\n");
}

TEST_CASE("splitting keeps empty parts, and a long list is cut with a count") {
  CHECK(join_some(split("a,,c,d", ","), 2) == "a,  and 2 more");
}

TEST_CASE("base64 has only its own letters, and padding at the end") {
  CHECK(from_base64("aGk=") == "hi");
  CHECK(from_base64("aA\n==") == "h");
  for (const auto* text : {"hunter2!", "aGk", "aA=a", "aGk=aGk="}) CHECK_FALSE(from_base64(text));
}
