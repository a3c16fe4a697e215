#include "api/quantity.hpp"

#include <doctest/doctest.h>

#include <vector>

using namespace berth;

TEST_CASE("quantities take the canonical form that an API server gives them") {
  const std::vector<std::pair<std::string, std::string>> forms{
      {"0.25Gi", "256Mi"},  {"1.5", "1500m"},           {"1000m", "1"}, {"1024Ki", "1Mi"},
      {"1000Ki", "1000Ki"}, {"1.5Ki", "1536"},          {"1e3", "1e3"}, {"12e6", "12e6"},
      {"1000M", "1G"},      {"0.5Ki", "512"},           {".5", "500m"}, {"1E", "1E"},
      {"100000", "100k"},   {"1.1Gi", "1181116006400m"}};
  for (const auto& [written, canonical] : forms) CHECK(Quantity::parse(written).value().text() == canonical);
}

TEST_CASE("what is not a quantity is refused") {
  for (const auto* text : {"", "512MB", "1K", "1.2.3", "1 Gi", "1gi"}) CHECK_FALSE(Quantity::parse(text));
}

TEST_CASE("quantities add exactly, and round up") {
  CHECK(*Quantity::parse("0.1") + *Quantity::parse("200m") == *Quantity::parse("0.3"));
  CHECK(Quantity::parse("0.1m")->millis() == 1);
  CHECK(Quantity::parse("1001m")->units() == 2);
  CHECK(Quantity::parse("1e99")->units() == INT64_MAX);
}
