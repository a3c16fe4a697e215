#pragma once

#include <map>

#include "render/render.hpp"

// The shape of the YAML that a chart's template prints, read from its indentation without running it.
namespace berth::render {

/// The keys after `.Values`. In a `range`, "*" stands for any item.
using Reference = std::vector<std::string>;

struct Outline {
  enum class Form : std::uint8_t {
    /// `key: text`
    Member,
    /// An item of a list, or a document.
    Item,
    /// An action alone on its line, which prints the contents of its parent.
    Splice,
  };

  Form form = Form::Item;
  std::string key = {};
  /// What follows the key, without quotes.
  std::string text = {};
  Source source = {};
  /// The values that it prints.
  std::vector<Reference> references = {};
  int indent = -1;
  std::vector<Outline> children = {};

  bool is_literal() const { return text.find("{{") == std::string::npos; }
};

struct TemplateLine {
  std::string text;
  Source source;
};
/// The body of each `define`, by its name.
using Helpers = std::map<std::string, std::vector<TemplateLine>>;

void add_helpers(const TextFile& file, Helpers& helpers);

/// One for each document. It holds every branch of an `if`, and the helpers that are included.
std::vector<Outline> outline(const TextFile& file, const Helpers& helpers);

}  // namespace berth::render
