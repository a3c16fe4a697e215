#include "commands/html_report.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "disk/files.hpp"
#include "page/answers.hpp"
#include "page/overview.hpp"
#include "sandbox/site.hpp"

namespace berth::cli {
namespace {

constexpr const char* script_name = "report.js";

/// The policy lets the page fetch nothing.
constexpr std::string_view report_page = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{}</title>
<style>body {{ margin: 0 }} pre {{ margin: 20px; white-space: pre-wrap }}</style>
<body>
<main id="plain"><pre>{}</pre></main>
<script type="application/json" id="data">{}</script>
<script>{}</script>
</html>
)";

std::string with_each_replaced(std::string_view text, std::string_view old, std::string_view replacement) {
  return join(split(text, old), replacement);
}

std::string as_html_text(std::string_view text) {
  return with_each_replaced(with_each_replaced(printable(text), "&", "&amp;"), "<", "&lt;");
}

/// With no "<" in it, nothing in a name can end the element that holds it.
std::string as_script_data(const Value& json) { return with_each_replaced(to_json(json), "<", "\\u003c"); }

}  // namespace

std::string html_report(const Answer& answer, const Loaded& files) {
  const std::string script = read_file(sandbox::site_folder_with(script_name) / script_name);
  const Cluster cluster(files, {.is_clock_stopped = true});
  const Value data{{"answer", page::answer_for_view(answer.json)},
                   {"overview", page::overview(cluster, {}, zone_label, {})}};
  return fmt::format(report_page, as_html_text(answer.headline), as_html_text(answer.text()),
                     as_script_data(data), script);
}

}  // namespace berth::cli
