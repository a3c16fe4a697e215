#include "api/selector_syntax.hpp"
#include "refusal.hpp"

using namespace berth;

TEST_CASE("a selector matches by each of its operators") {
  const Labels labels{{"app", "web"}, {"cores", "8"}};
  for (const auto* text : {"", "app=web", "app == web", "tier!=db", "app in (db, web),!gpu",
                           "tier notin (db)", "app", "cores>4"}) {
    CHECK_MESSAGE(parse_selector(text).matches(labels), std::string(text));
  }
  for (const auto* text :
       {"app=db", "app=", "app!=web", "app notin (web)", "!app", "gpu", "cores<8", "app>1", "app in ()"}) {
    CHECK_FALSE_MESSAGE(parse_selector(text).matches(labels), std::string(text));
  }
}

TEST_CASE("a selector is written sorted by key") {
  CHECK(parse_selector("z in (b,a), !m, a==1").text() == "a=1,!m,z in (a,b)");
}

TEST_CASE("bad selector syntax is refused") {
  CHECK(refusal_of([] { parse_selector("a b"); }) ==
        "unable to parse requirement: found 'b', expected: in, notin, =, ==, !=, gt, lt");
  for (const auto* text : {"a in b", "a in (b", "a=b,", "a>x", "!a=b", "a/b/c", "a=$"})
    CHECK_THROWS_AS(parse_selector(text), Error);
}

TEST_CASE("an absent LabelSelector matches nothing, and an empty one everything") {
  CHECK_FALSE(Selector::from({}).matches({}));
  CHECK(Selector::from(Value::map()).matches({}));
}
