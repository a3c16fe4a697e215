#include "base/parsing/reader.hpp"

#include "base/json.hpp"
#include "refusal.hpp"

using namespace berth;
using doctest::Contains;

namespace {

std::string documents_in(std::string_view text) {
  std::string all;
  read_documents(text, [&](const Value& document) { all += to_json(document); });
  return all;
}

doctest::String reader_refusal(std::string_view text) {
  return refusal_of([&] { documents_in(text); }).c_str();
}

}  // namespace

TEST_CASE("plain scalars mean what they do to kubectl") {
  CHECK(to_json(parse_yaml("[yes, n, Off, ~, 0644, 089, 0o17, 0x1F, 0b11, 1_000, 1e3, 1.0, .5, +1, -0x1]")) ==
        "[true,false,false,null,420,89,15,31,3,1000,1000,1,0.5,1,-1]");
  CHECK(to_json(parse_yaml(R"([1:30, 2024-01-02, tRue, 1.2.3, "1", !!str 1, !!int "2", 1e, ., _1])")) ==
        R"(["1:30","2024-01-02","tRue","1.2.3","1","1",2,"1e",".","_1"])");
  CHECK(to_json(parse_yaml("{yes: 1, 2: 1}")) == R"({"2":1,"true":1})");
}

TEST_CASE("a merge replaces the keys above it and yields to those below, as in kubectl") {
  const Value value =
      parse_yaml("m: &m {a: 1, b: 1}\nabove: {a: 2, <<: *m}\nbelow: {<<: [*m, {b: 3, c: 3}], a: 2}");
  CHECK(to_json(value["above"]) == R"({"a":1,"b":1})");
  CHECK(to_json(value["below"]) == R"({"a":2,"b":1,"c":3})");
}

TEST_CASE("of two equal keys the later wins, with a warning") {
  std::vector<Problem> warnings;
  read_documents(
      "kind: A\nx: 1\nkind: B", [](const Value& each) { CHECK(each["kind"].text() == "B"); }, &warnings);
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].line == 3);
}

TEST_CASE("a stream may mix JSON, flow YAML and empty documents") {
  CHECK(documents_in("{\"a\":1}{\"a\":2}\n---\n---\n{a: 3}\n---\n") == R"({"a":1}{"a":2}{"a":3})");
  CHECK(documents_in("").empty());
  CHECK(documents_in(std::string_view("\xfe\xff\0a\0:\0 \xd8\x3d\xde\0", 12)) == R"({"a":"😀"})");
}

TEST_CASE("a List gives its items once each, wherever its kind stands") {
  CHECK(documents_in("items: [{kind: A}, {kind: List, items: [{kind: B}]}]\nkind: List") ==
        R"({"kind":"A"}{"kind":"B"})");
  CHECK(documents_in(R"({"apiVersion":"v1","items":[{}],"kind":"PodList"})") ==
        R"({"apiVersion":"v1","kind":"Pod"})");
  CHECK(documents_in(R"({"items":[{"kind":"A"},{"kind":"B",}],"kind":"List"})") ==
        R"({"kind":"A"}{"kind":"B"})");
  CHECK(documents_in("kind: List\nitems:").empty());
}

TEST_CASE("a member has the line of its key, and an item its own") {
  const Value value = parse_json("{\n  \"a\":\n    [\n      1\n      , 2\n    ]\n}");
  CHECK(value["a"].line() == 2);
  CHECK(value["a"].items()[0].line() == 4);
  CHECK(value["a"].items()[1].line() == 5);
  CHECK(parse_yaml("\na:\n  b: 1")["a"].line() == 2);
}

TEST_CASE("bad syntax is refused with its line and a mend") {
  CHECK(reader_refusal("{\n\"a\": [1,\n") == Contains("cut short"));
  CHECK(reader_refusal("{\n\"a\": 1\n\"b\": 2}") == Contains("line 3: invalid JSON"));
  CHECK(reader_refusal("```yaml\na: 1\n```") == Contains("Markdown"));
  CHECK(reader_refusal("a: 1\nb: {{ .Values.b }}") == Contains("helm template"));
  CHECK(reader_refusal("a: 1\nb:2\nc: 3") == Contains("put a space after \"b:\""));
  CHECK(reader_refusal("a:\n    b: 1\n  c: 2") == Contains("indentation"));
  CHECK(reader_refusal("a: *b") == Contains("no anchor &b"));
  CHECK(reader_refusal("a: 1\nb: \xff") == Contains("line 2"));
  CHECK_THROWS_AS(parse_json("{} {}"), Error);
  CHECK_THROWS_AS(parse_yaml("a: 1\n---\nb: 2"), Error);
}

TEST_CASE("nesting and size are limited, with aliases counted and a List's items apart") {
  CHECK(reader_refusal(std::string(100, '[') + std::string(100, ']')) == "");
  CHECK(reader_refusal(std::string(101, '[')) == Contains("100 levels"));
  std::string doubling = "a: &a [x, x]\n";
  for (int step = 0; step < 40; ++step) doubling += "a: &a [*a, *a]\n";
  CHECK(reader_refusal(doubling) == Contains("3 MiB"));
  const std::string item = R"({"kind":")" + std::string(1 << 20, 'x') + "\"}";
  const std::string items = item + "," + item + "," + item + "," + item;
  CHECK(reader_refusal(R"({"kind":"List","items":[)" + items + "]}") == "");
  CHECK(reader_refusal(R"({"kind":"Pod","items":[)" + items + "]}") == Contains("3 MiB"));
}

TEST_CASE("JSON's numbers and escapes are read as Go reads them") {
  CHECK(parse_json("-9223372036854775808").integer() == INT64_MIN);
  CHECK(parse_json("18446744073709551616").real() == 0x1p64);
  CHECK(parse_json("1e3").integer() == 1000);
  CHECK(parse_json("0.1234567890123456789012").real() == 0.1234567890123456789012);
  CHECK(parse_json(R"("\ud83d\ude00 \udc00")").text() == "😀 \uFFFD");
  CHECK(parse_json(R"("a\u0000b")").text().size() == 3);
}

TEST_CASE("bad JSON is refused with its cause") {
  const auto refusal = [](std::string_view text) {
    return doctest::String(refusal_of([&] { parse_json(text); }).c_str());
  };
  CHECK(refusal("[1,\n2e400]") == Contains("line 2: invalid JSON: a number is too large"));
  CHECK(refusal("[9.9e308]") == Contains("a number is too large"));
  CHECK(refusal("[\"a\nb\"]") == Contains("line break"));
  CHECK(refusal("[\"\xff\", 1]") == Contains("invalid encoding"));
  CHECK(refusal(std::string_view("[1]\0[2]", 7)) == Contains("text follows"));
  for (const std::string_view cut : {"", "[", "[tru", "[\"a", "{\"a\":", "[\"\xe4\xb8"})
    CHECK(refusal(cut) == Contains("end of input"));
}
