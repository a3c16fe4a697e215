#pragma once

#include "render/field.hpp"
#include "render/render.hpp"

// What charts and kustomizations have in common.
namespace berth::render {

/// What a tool prints, or nothing if it is not on PATH. Throws Error, with the tool's own message, if it
/// fails.
std::optional<std::string> output_of_tool(const std::vector<std::string>& words);

/// Gives the rendering its `locate` and `locate_line`.
void trace_with(Rendering& rendering, std::function<Source(Field)> source_of);

/// The objects in a text, as far as it can be read. Whoever loads or renders it says what is wrong with it.
std::vector<Value> documents_in(std::string_view text);
/// The first of them, or null.
Value document_in(std::string_view text);

bool is_plain_file(const std::string& path);
std::string from_working_folder(const std::string& path);

}  // namespace berth::render
