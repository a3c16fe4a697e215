#include "base/value.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "base/hash.hpp"
#include "base/json.hpp"

using namespace berth;

TEST_CASE("editing a copy leaves the original as it was, and shares the rest") {
  const Value original{{"spec", {{"replicas", 1}}}, {"metadata", {{"name", "web"}}}};
  Value copy = original;
  copy.edit("spec").set("replicas", 2);
  CHECK(original["spec"]["replicas"].integer() == 1);
  CHECK(copy["spec"]["replicas"].integer() == 2);
  CHECK(copy["metadata"].identity() == original["metadata"].identity());
}

TEST_CASE("a value can be replaced by one of its own members") {
  Value value{{"inner", {{"name", "web"}}}};
  value = value["inner"];
  CHECK(value["name"].text() == "web");
}

TEST_CASE("what is absent reads as empty") {
  const Value value{{"name", "web"}};
  CHECK(value["spec"]["nodeName"].text().empty());
  CHECK(value["name"].items().empty());
  CHECK(value["replicas"].integer(1) == 1);
}

TEST_CASE("JSON has sorted keys and escaped control characters") {
  const Value value{
      {"b", Value::array({1, true, 0.5, Value()})}, {"a", "say \"hi\"\n\x1b"}, {"c", Value::map()}};
  CHECK(to_json(value) == R"({"a":"say \"hi\"\n\u001b","b":[1,true,0.5,null],"c":{}})");
  CHECK(to_json(Value{{"a", Value::array({1})}}, 2) == "{\n  \"a\": [\n    1\n  ]\n}");
}

TEST_CASE("a map follows a sorted one through random edits, and a copy stays as it was") {
  Value map = Value::map();
  std::map<std::string, std::int64_t> expected;
  for (std::int64_t step = 0; step < 2'000; ++step) {
    const std::uint64_t draw = scramble(step);
    // Some keys are too long to be shared.
    const std::string key = std::string(draw % 2 * 70, 'k') + std::to_string(draw % 60);
    const Value copy = step % 3 == 0 ? map : Value();
    const std::string before = to_json(copy);
    if (draw / 60 % 3 == 0) {
      map.erase(key);
      expected.erase(key);
    } else {
      map.set(key, step);
      expected[key] = step;
    }
    const auto is_same = [](const Member& member, const auto& entry) {
      return member.key == entry.first && member.value.integer() == entry.second;
    };
    REQUIRE(
        std::equal(map.members().begin(), map.members().end(), expected.begin(), expected.end(), is_same));
    REQUIRE(to_json(copy) == before);
  }
}

TEST_CASE("of two members with one key, the later wins") {
  CHECK(to_json(Value{{"b", 1}, {"a", 2}, {"b", 3}}) == R"({"a":2,"b":3})");
}

TEST_CASE("a short text is shared, and outlives its turn among the recent ones") {
  const Value first = "Running";
  CHECK(Value("Running").identity() == first.identity());
  for (int other = 0; other < 50'000; ++other) REQUIRE(Value(std::to_string(other)).is_text());
  CHECK(Value("Running") == first);
}
