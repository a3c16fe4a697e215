#include "render/values.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth::render {
namespace {

void add_values_at(const Value& value, std::span<const std::string> keys, std::vector<Value>& found) {
  if (keys.empty()) {
    found.push_back(value);
    return;
  }
  for (const Member& member : value.members())
    if (keys[0] == "*" || keys[0] == member.key) add_values_at(member.value, keys.subspan(1), found);
  for (const Value& item : value.items())
    if (keys[0] == "*") add_values_at(item, keys.subspan(1), found);
}

/// As in `{{ .Values.megabytes }}Mi`.
bool is_part_of(const Value& value, const Value& rendered) {
  const std::string part = scalar_text(value);
  return !part.empty() && scalar_text(rendered).find(part) != std::string::npos;
}

/// How many of the values that a member prints are in its rendered text, less those that are not.
int fit_of_values(const Outline& member, const Value& rendered, const ValuesFiles& files) {
  int fit = 0;
  for (const Reference& reference : member.references) {
    std::vector<Value> values;
    for (const ValuesFile& file : files) add_values_at(file.values, reference, values);
    if (values.empty() || scalar_text(values.front()).empty()) continue;
    fit += ranges::any_of(values, [&](const Value& value) { return is_part_of(value, rendered); }) ? 1 : -1;
  }
  return fit;
}

/// What a kind or a name counts for in a likeness. It outweighs all else.
constexpr int identity_weight = 10000;
constexpr int value_weight = 20;

/// 1 if the literal part of a member's text fits, -1 if it does not, and 0 if there is none.
int fit_of_text(const Outline& member, const std::string& rendered) {
  if (member.text.empty()) return 0;
  if (member.is_literal()) return member.text == rendered ? 1 : -1;
  // Only the end of a name such as `{{ .Release.Name }}-worker` is known.
  const std::string ending = split(member.text, "}}").back();
  if (ending.empty()) return 0;
  return rendered.ends_with(ending) ? 1 : -1;
}

/// How well a part of a template fits what was rendered. It tells documents, containers and branches apart.
int likeness(const Outline& node, const Value& rendered, const ValuesFiles& files) {
  // A key that comes twice is in two branches, of which only one was taken.
  std::map<std::string_view, int> best;
  for (const Outline& child : node.children) {
    if (child.form != Outline::Form::Member || !rendered.has(child.key)) continue;
    const Value& value = rendered[child.key];
    const int weight = child.key == "kind" || child.key == "name" ? identity_weight : 2;
    const int score = 1 + weight * fit_of_text(child, scalar_text(value)) +
                      value_weight * fit_of_values(child, value, files) + likeness(child, value, files);
    int& kept = best.emplace(child.key, score).first->second;
    kept = std::max(kept, score);
  }
  int total = 0;
  for (const auto& entry : best) total += entry.second;
  return total;
}

bool prints_other_text(const Outline& node, const Value& rendered) {
  const std::string text = scalar_text(rendered);
  const bool is_plain =
      node.is_literal() && !node.text.empty() && !contains(std::string_view("|>"), node.text[0]);
  return is_plain && !text.empty() && node.text != text;
}

/// Those of `nodes` that may have printed `step`, the likeliest first.
std::vector<const Outline*> nodes_for(const std::vector<Outline>& nodes, const Step& step,
                                      const ValuesFiles& files) {
  std::vector<const Outline*> found;
  for (const Outline& node : nodes) {
    if (node.form == Outline::Form::Splice || node.key != step.key) continue;
    if (!prints_other_text(node, step.rendered)) found.push_back(&node);
  }
  sort_by(found, [&](const Outline* node) { return -likeness(*node, step.rendered, files); });
  if (!step.key.empty() || found.empty()) return found;
  const int least = std::max(likeness(*found.front(), step.rendered, files), 0) - identity_weight / 2;
  std::erase_if(found, [&](const Outline* item) { return likeness(*item, step.rendered, files) < least; });
  return found;
}

void add_members_called(const Value& value, const std::string& key, std::vector<Value>& found) {
  if (value.has(key)) found.push_back(value[key]);
  for (const Member& member : value.members()) add_members_called(member.value, key, found);
  for (const Value& item : value.items()) add_members_called(item, key, found);
}

/// Goes down a template's outline along a field, and keeps the best line that it meets.
class ValueSearch {
 public:
  explicit ValueSearch(const ValuesFiles& files) : files_(files) {}

  void descend(const Outline& node, Field field) {
    const bool is_printed_here = field.size() == 1 && !node.text.empty() && node.is_literal();
    const bool is_rendered = !field.front().rendered.is_null();
    if (is_rendered) offer({is_printed_here ? Literal : Template, -std::ssize(field), node.source});
    try_references(node, field, true);
    const auto is_splice = [](const Outline& child) { return child.form == Outline::Form::Splice; };
    const bool has_only_splices = ranges::all_of(node.children, is_splice);
    for (const Outline& child : node.children)
      if (is_splice(child)) try_references(child, field, has_only_splices);
    if (field.size() == 1) return;
    for (const Outline* child : nodes_for(node.children, field[1], files_)) descend(*child, field.subspan(1));
  }

  /// For a value that got there by a way that the outline does not show. It has to be the only one that fits.
  void try_equal_values(Field field) {
    if (best_ && best_->basis > Template) return;
    for (std::size_t start = 1; start < field.size() && !field.back().rendered.empty(); ++start) {
      for (const ValuesFile& file : files_) {
        std::vector<Value> found;
        add_members_called(file.values, field[start].key, found);
        std::erase_if(found, [&](const Value& value) {
          return trace(value, field.subspan(start)).end != Trace::End::Sets;
        });
        if (found.size() > 1 || (found.size() == 1 && file.name.empty())) return;
        if (found.size() == 1)
          return offer({Sets, 0, {file.name, trace(found[0], field.subspan(start)).line}});
      }
    }
  }

  bool has_found_value() const { return best_ && (best_->basis == Sets || best_->basis == Part); }
  std::optional<Source> result() const { return best_ ? std::optional(best_->source) : std::nullopt; }

 private:
  /// Why a line may be the source, from the weakest to the strongest.
  enum Basis : std::uint8_t {
    /// The template prints something on the way to the field.
    Template,
    /// A value is printed around the field, and stops where the rendered object does.
    LeftOut,
    /// A value is a part of the rendered text.
    Part,
    /// The template spells the field out.
    Literal,
    /// A value is what was rendered.
    Sets,
  };
  struct Candidate {
    Basis basis;
    /// Among those of one basis, the higher wins.
    std::ptrdiff_t rank;
    Source source;
  };

  void offer(Candidate candidate) {
    if (!best_ || std::pair(candidate.basis, candidate.rank) > std::pair(best_->basis, best_->rank))
      best_ = std::move(candidate);
  }

  /// Only a node that prints all of its parent answers for what is left out there.
  void try_references(const Outline& node, Field field, bool prints_all) {
    for (std::ptrdiff_t place = 0; place < std::ssize(files_); ++place) {
      const ValuesFile& file = files_[place];
      std::vector<Value> values;
      for (const Reference& reference : node.references)
        if (!reference.empty()) add_values_at(file.values, reference, values);
      for (const Value& value : values) {
        if (value.empty() && !field.front().rendered.empty()) continue;
        const Trace found = trace(value, field);
        const Source source = file.name.empty() ? node.source : Source{file.name, found.line};
        if (found.end == Trace::End::Sets) offer({Sets, -place, source});
        if (found.end == Trace::End::LeavesOut && prints_all) offer({LeftOut, -place, source});
        if (is_part_of(value, field.front().rendered)) offer({Part, -place, source});
      }
    }
  }

  const ValuesFiles& files_;
  std::optional<Candidate> best_;
};

}  // namespace

std::optional<Source> source_in_chart(const std::vector<Outline>& documents, const ValuesFiles& files,
                                      Field field) {
  const std::vector<const Outline*> likeliest = nodes_for(documents, field.front(), files);
  if (likeliest.empty()) return std::nullopt;
  if (field.size() == 1) return likeliest.front()->source;
  ValueSearch search(files);
  for (const Outline* document : likeliest) search.descend(*document, field);
  // A map with one member, as a node selector often is, says no more than that member.
  for (std::vector<Step> inner(field.begin(), field.end());
       !search.has_found_value() && inner.back().rendered.members().size() == 1;) {
    const Member only = inner.back().rendered.members().front();
    inner.push_back({.key = only.key, .rendered = only.value});
    ValueSearch within(files);
    for (const Outline* document : likeliest) within.descend(*document, inner);
    if (within.has_found_value()) return within.result();
  }
  search.try_equal_values(field);
  return search.result();
}

}  // namespace berth::render
