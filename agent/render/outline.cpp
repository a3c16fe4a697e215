#include "render/outline.hpp"

#include "base/lists.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"

namespace berth::render {
namespace {

/// Helpers may include themselves.
constexpr int deepest_include = 6;
constexpr int most_includes = 2000;

/// An action that spans lines is kept whole, on its first.
std::vector<TemplateLine> template_lines(const TextFile& file) {
  std::vector<TemplateLine> lines;
  bool is_in_action = false;
  int number = 0;
  for (const std::string& text : split(file.text, "\n")) {
    ++number;
    if (!is_in_action) lines.push_back({"", {file.name, number}});
    std::string& line = lines.back().text;
    line += text;
    const std::size_t opened = line.rfind("{{");
    const std::size_t first = opened == std::string::npos ? opened : line.find_first_not_of("- ", opened + 2);
    const bool is_comment =
        first != std::string::npos && std::string_view(line).substr(first).starts_with("/*");
    is_in_action =
        opened != std::string::npos && line.find(is_comment ? "*/" : "}}", opened) == std::string::npos;
  }
  return lines;
}

struct Action {
  std::size_t start;
  std::size_t end;
  /// Without its braces and their dashes.
  std::string text;
  std::string verb;

  bool opens_block() const { return contains(std::array{"if", "with", "range", "define", "block"}, verb); }
  bool assigns() const {
    return verb.starts_with('$') && (text.find(":=") != std::string::npos || text.starts_with(verb + " ="));
  }
  bool prints() const {
    return !opens_block() && !assigns() && verb != "end" && verb != "else" && !verb.starts_with("/*");
  }
};

std::vector<Action> actions_in(const std::string& line) {
  std::vector<Action> actions;
  for (std::size_t start = line.find("{{"); start != std::string::npos;
       start = line.find("{{", actions.back().end)) {
    const std::size_t close = std::min(line.find("}}", start), line.size());
    std::string_view text = std::string_view(line).substr(start + 2, close - start - 2);
    if (text.starts_with('-')) text.remove_prefix(1);
    if (text.ends_with('-')) text.remove_suffix(1);
    text = trim(text);
    actions.push_back({start, std::min(close + 2, line.size()), std::string(text),
                       std::string(text.substr(0, text.find_first_of(" (")))});
  }
  return actions;
}

/// The groups of the first match.
std::optional<std::vector<std::string>> groups_of(const Pattern& pattern, const std::string& text) {
  const auto match = pattern.find(text);
  return match ? std::optional(match->groups) : std::nullopt;
}

/// What the dot and the variables stand for, as the blocks of a template open and close.
class Scope {
 public:
  explicit Scope(std::vector<Reference> dot = {}) : dots_{std::move(dot)} {}

  std::vector<Reference> references_in(const std::string& text) const {
    static const Pattern term(R"re("[^"]*"|[$.][$.[:alnum:]_]*)re", Pattern::Syntax::Extended);
    std::vector<Reference> found;
    for (const Pattern::Match& match : term.find_all(text))
      if (text[match.start] != '"') append(found, resolve(text.substr(match.start, match.end - match.start)));
    return found;
  }

  void follow(const Action& action) {
    if (action.verb == "end" && dots_.size() > 1) dots_.pop_back();
    if (action.verb == "else" && dots_.size() > 1) dots_.back() = dots_[dots_.size() - 2];
    if (!action.opens_block() && !action.assigns()) return;
    static const Pattern assignment(R"((\$[[:alnum:]_]+) *:?= (.*))", Pattern::Syntax::Extended);
    const auto assigned = groups_of(assignment, action.text);
    std::vector<Reference> subject = references_in(assigned ? (*assigned)[1] : action.text);
    if (action.verb == "range")
      for (Reference& reference : subject) reference.push_back("*");
    if (assigned) variables_[(*assigned)[0]] = subject;
    if (action.opens_block()) dots_.push_back(action.verb == "if" ? dots_.back() : subject);
  }

 private:
  /// `term` is such as `.Values.a`, `$.Values.a`, `$pool.size`, `.size` or `.`.
  std::vector<Reference> resolve(const std::string& term) const {
    Reference keys = split(term, ".");
    const auto values = std::find(keys.begin(), keys.end(), "Values");
    if (values != keys.end()) return {Reference(values + 1, keys.end())};
    const auto variable = variables_.find(keys.front());
    if (!keys.front().empty() && variable == variables_.end()) return {};
    std::vector<Reference> found = keys.front().empty() ? dots_.back() : variable->second;
    keys.erase(keys.begin());
    std::erase(keys, "");
    for (Reference& reference : found) append(reference, keys);
    return found;
  }

  /// What the dot may stand for: at the top, and then in each block that is open. Never empty.
  std::vector<std::vector<Reference>> dots_;
  std::map<std::string, std::vector<Reference>> variables_;
};

/// A line without the actions that print nothing.
struct Printed {
  std::string text;
  std::vector<Reference> references;
};

Printed printed_by(const std::string& line, Scope& scope) {
  Printed printed;
  std::size_t done = 0;
  for (const Action& action : actions_in(line)) {
    printed.text += line.substr(done, (action.prints() ? action.end : action.start) - done);
    if (action.prints()) append(printed.references, scope.references_in(action.text));
    scope.follow(action);
    done = action.end;
  }
  printed.text += line.substr(done);
  return printed;
}

std::string without_quotes(std::string_view text) {
  text = trim(text.substr(0, text.find(" #")));
  const bool is_quoted = text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return std::string(is_quoted ? text.substr(1, text.size() - 2) : text);
}

/// A list may stand level with its key, and so may an action that prints one.
bool is_inside(const Outline& inner, const Outline& outer) {
  using enum Outline::Form;
  if (outer.form == Splice) return false;
  if (inner.indent != outer.indent) return inner.indent > outer.indent;
  const bool awaits_list = outer.form == Member && outer.text.empty() &&
                           (outer.children.empty() || outer.children.back().indent == outer.indent);
  return awaits_list && inner.form != Member;
}

/// Puts the lines of a template, and of the helpers that it includes, into trees by their indentation.
class Outliner {
 public:
  explicit Outliner(const Helpers& helpers) : helpers_(helpers) {}

  /// `margin` is how far the includes above indent these lines, and `depth` how many those are.
  void read(const std::vector<TemplateLine>& lines, Scope scope, int margin, int depth) {
    for (const TemplateLine& line : lines) {
      const Printed printed = printed_by(line.text, scope);
      const std::string_view text = trim(printed.text);
      if (text.starts_with("---")) starts_document_ = true;
      if (text.empty() || text.starts_with('#') || text.starts_with("---")) continue;
      Outline node{.form = Outline::Form::Splice,
                   .source = line.source,
                   .references = printed.references,
                   .indent = margin + static_cast<int>(printed.text.find_first_not_of(' '))};
      add_with_helper(with_text(std::move(node), text), margin, depth);
    }
  }

  std::vector<Outline> documents;

 private:
  /// A line such as `- name: web` also opens the item that holds its member.
  Outline with_text(Outline node, std::string_view text) {
    static const Pattern member(R"(^([^{ ][^ ]*):( (.*))?$)", Pattern::Syntax::Extended);
    const bool is_item = text == "-" || text.starts_with("- ");
    node.text = trim(text.substr(is_item ? 1 : 0));
    const auto groups = groups_of(member, node.text);
    if (is_item && groups) {
      add({.source = node.source, .indent = node.indent});
      node.indent += static_cast<int>(text.size() - node.text.size());
    }
    if (groups) node.key = without_quotes((*groups)[0]);
    if (groups || is_item) {
      node.form = groups ? Outline::Form::Member : Outline::Form::Item;
      node.text = without_quotes(groups ? (*groups)[2] : node.text);
    }
    return node;
  }

  void add_with_helper(Outline node, int margin, int depth) {
    static const Pattern indents(R"(indent ([0-9]{1,3}))", Pattern::Syntax::Extended);
    static const Pattern includes(R"re((include|template) "([^"]*)" *(\(dict)?)re",
                                  Pattern::Syntax::Extended);
    const auto stated = groups_of(indents, node.text);
    const int contents = stated ? margin + std::stoi((*stated)[0]) : node.indent;
    const bool is_splice = node.form == Outline::Form::Splice;
    if (is_splice) node.indent = contents;
    add(node);
    const auto call = groups_of(includes, node.text);
    const auto helper = call ? helpers_.find((*call)[1]) : helpers_.end();
    if (helper == helpers_.end() || depth >= deepest_include || includes_ >= most_includes) return;
    ++includes_;
    const Scope scope((*call)[2].empty() ? node.references : std::vector<Reference>());
    read(helper->second, scope, is_splice || stated ? contents : node.indent + 1, depth + 1);
  }

  void add(Outline node) {
    if (starts_document_) documents.push_back({.source = node.source});
    starts_document_ = false;
    Outline* parent = &documents.back();
    while (!parent->children.empty() && is_inside(node, parent->children.back()))
      parent = &parent->children.back();
    parent->children.push_back(std::move(node));
  }

  const Helpers& helpers_;
  bool starts_document_ = true;
  int includes_ = 0;
};

/// Moves each `define` into `helpers`, and gives the other lines.
std::vector<TemplateLine> take_helpers(const TextFile& file, Helpers& helpers) {
  std::vector<TemplateLine> others;
  std::vector<TemplateLine>* body = &others;
  int depth = 0;
  for (const TemplateLine& line : template_lines(file)) {
    bool ends_helper = false;
    for (const Action& action : actions_in(line.text)) {
      const std::vector<std::string> quoted = split(action.text, "\"");
      if (action.verb == "define" && quoted.size() > 1) {
        body = &helpers[quoted[1]];
        body->clear();
        depth = 0;
      }
      if (action.opens_block()) ++depth;
      if (action.verb == "end") {
        --depth;
        ends_helper = depth == 0;
      }
    }
    // The `define` itself would open a block with no dot.
    body->push_back({join(split(line.text, "define \""), "if \""), line.source});
    if (ends_helper) body = &others;
  }
  return others;
}

}  // namespace

void add_helpers(const TextFile& file, Helpers& helpers) {
  if (file.text.find("define") != std::string::npos) take_helpers(file, helpers);
}

std::vector<Outline> outline(const TextFile& file, const Helpers& helpers) {
  Helpers own;
  Outliner outliner(helpers);
  outliner.read(take_helpers(file, own), Scope(), 0, 0);
  return std::move(outliner.documents);
}

}  // namespace berth::render
