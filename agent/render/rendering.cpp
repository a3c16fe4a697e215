#include "render/rendering.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <memory>

#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "process/process.hpp"

namespace berth::render {
namespace {

/// `title` is "Deployment prod/web" or "Node n1".
const Value* object_titled(const std::vector<Value>& objects, const std::string& title) {
  const Value* in_any_namespace = nullptr;
  for (const Value& object : objects) {
    const std::string kind = object["kind"].text() + " ";
    const std::string& name = object["metadata"]["name"].text();
    const std::string& ns = object["metadata"]["namespace"].text();
    if (title == kind + name || title == fmt::format("{}{}/{}", kind, ns, name)) return &object;
    if (ns.empty() && title.starts_with(kind) && title.ends_with("/" + name)) in_any_namespace = &object;
  }
  return in_any_namespace;
}

}  // namespace

std::optional<std::string> output_of_tool(const std::vector<std::string>& words) {
  process::Outcome outcome = process::run({.words = words,
                                           .environment = {"KUBECONFIG=/dev/null"},
                                           .captures_errors = true,
                                           .patience = 5min,
                                           .most_mebibytes = 256});
  if (!outcome.has_started) return std::nullopt;
  if (outcome.failure.empty()) return std::move(outcome.output);
  const std::string message = printable(trim(outcome.errors));
  throw Error(fmt::format("{} {} {}{}{}", words[0], words[1], outcome.failure, message.empty() ? "" : ":\n",
                          message));
}

void trace_with(Rendering& rendering, std::function<Source(Field)> source_of) {
  const auto objects = std::make_shared<const std::vector<Value>>(documents_in(rendering.manifests.text));
  rendering.locate = [=](const std::string& title, const std::string& path) -> std::optional<Source> {
    const Value* object = object_titled(*objects, title);
    if (!object) return std::nullopt;
    return source_of(field_at_path(*object, path));
  };
  rendering.locate_line = [=](int line) -> std::optional<Source> {
    const auto object = std::find_if(objects->rbegin(), objects->rend(),
                                     [&](const Value& each) { return each.line() <= line; });
    if (object == objects->rend()) return std::nullopt;
    return source_of(field_at_line(*object, line));
  };
}

std::vector<Value> documents_in(std::string_view text) {
  std::vector<Value> documents;
  try {
    read_documents(text, [&](Value document) { documents.push_back(std::move(document)); });
  } catch (const Error&) {
    // Those before the fault can still be traced.
  }
  return documents;
}

Value document_in(std::string_view text) {
  const std::vector<Value> documents = documents_in(text);
  return documents.empty() ? Value() : documents.front();
}

bool is_plain_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

std::string from_working_folder(const std::string& path) {
  // Links are resolved, as the tools resolve them before they follow a "..".
  std::error_code error;
  const std::filesystem::path relative = std::filesystem::proximate(path, error);
  return error ? path : relative.string();
}

}  // namespace berth::render
