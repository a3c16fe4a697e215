#include "page/paste/blocks.hpp"

#include "base/lists.hpp"
#include "page/paste/fragments.hpp"
#include "page/paste/indentation.hpp"
#include "page/paste/typography.hpp"
#include "shell/language/prompt.hpp"
#include "shell/language/words.hpp"

namespace berth::shell::paste {
namespace {

constexpr std::size_t most_blocks = 2'000;
constexpr std::size_t most_continued_lines = 50;

struct Line {
  std::string source;
  /// With plain spaces.
  std::string text;
  Repairs repairs;
};

bool is_fence(std::string_view line) {
  return trim(line).starts_with("```") || trim(line).starts_with("~~~");
}
bool is_comment(std::string_view line) { return trim(line).starts_with('#'); }

/// The key that a line of YAML starts with, after any "- ". Empty if it has none.
std::string yaml_key(std::string_view line) {
  Repairs repairs;
  const std::string mended = mended_yaml(line.substr(0, 200), repairs);
  std::string_view rest = trim(mended);
  if (take(rest, "- ")) rest = trim(rest);
  take(rest, "{");
  // A label's key has these too.
  std::size_t length = name_length(rest);
  while (length > 0 && length < rest.size() && contains(std::string_view("-./0123456789"), rest[length]))
    length += 1 + name_length(rest.substr(length + 1));
  const bool is_key = rest.substr(length) == ":" || rest.substr(length).starts_with(": ") ||
                      rest.substr(length).starts_with(":\t");
  return is_key ? std::string(rest.substr(0, length)) : "";
}

bool is_top_level_key(std::string_view key) {
  return key == "apiVersion" || key == "kind" || key == "metadata" || key == "spec";
}

std::string_view without_margin(std::string_view line, std::size_t margin) {
  return line.substr(std::min(margin, indent_of(line)));
}

class BlockReader {
 public:
  explicit BlockReader(std::string_view text) {
    take(text, "\ufeff");
    for (std::string& source : split(text, "\n")) {
      if (source.ends_with('\r')) source.pop_back();
      Line& line = lines_.emplace_back();
      line.text = with_plain_spaces(source, line.repairs);
      line.source = std::move(source);
      const auto typed = as_typed(line.text);
      if (typed && typed->prompt != Typed::Prompt::Hash && typed->prompt != Typed::Prompt::Introduction)
        hash_is_prompt_ = false;
    }
  }

  std::vector<Block> read() && {
    while (at_ < lines_.size()) {
      if (blocks_.size() > most_blocks) throw Error(fmt::format("a paste may have {} parts", most_blocks));
      read_next();
    }
    return std::move(blocks_);
  }

 private:
  void read_next() {
    const std::string& line = lines_[at_].text;
    const auto typed = command_at(at_);
    if (trim(line).empty()) {
      is_under_command_ = false;
      ++at_;
    } else if (typed && !typed->text.empty() && !is_comment(typed->text)) {
      read_command(*typed);
    } else if (typed || is_fence(line) || is_comment(line)) {
      is_under_command_ = false;
      add_line(Block::Type::Prose);
    } else if (starts_yaml()) {
      read_yaml();
    } else {
      const bool is_table = trim(line).starts_with("NAME ") || trim(line).starts_with("NAMESPACE ");
      is_under_command_ = is_under_command_ || is_table;
      expects_output_ = expects_output_ || is_table;
      add_line(is_under_command_ ? Block::Type::Output : Block::Type::Prose);
    }
  }

  /// It weighs how the line looks against where it stands.
  std::optional<Typed> command_at(std::size_t place) const {
    const auto typed = as_typed(lines_[place].text);
    if (!typed) return std::nullopt;
    if (typed->prompt == Typed::Prompt::Hash) {
      const bool has_table = place + 1 < lines_.size() && trim(lines_[place + 1].text).starts_with("NAME ");
      return hash_is_prompt_ || has_table ? typed : std::nullopt;
    }
    // kubectl's own messages suggest commands in this way.
    if (typed->prompt == Typed::Prompt::Introduction && is_under_command_ && expects_output_)
      return std::nullopt;
    // A row of a table may start with a program's name, as that of the node "minikube" does.
    const bool is_printed = typed->prompt == Typed::Prompt::None && is_under_command_ && expects_output_;
    const bool is_kubectl = typed->text.starts_with("kubectl ") || typed->text.starts_with("k ");
    return is_printed && !is_kubectl ? std::nullopt : typed;
  }

  void add_line(Block::Type type) {
    const bool continues = !blocks_.empty() && blocks_.back().type == type;
    if (!continues) blocks_.push_back({type});
    Block& block = blocks_.back();
    if (continues) block.text += '\n';
    block.text += lines_[at_].text;
    take_source(block);
  }

  void take_source(Block& block) {
    const Line& line = lines_[at_++];
    block.source += (block.source.empty() ? "" : "\n") + line.source;
    block.repairs.insert(line.repairs.begin(), line.repairs.end());
  }

  void read_command(const Typed& typed) {
    Block block{Block::Type::Command};
    const std::size_t margin = indent_of(lines_[at_].text);
    const std::string parted = with_commands_parted(std::string(typed.text));
    block.is_reworded = trim(without_prompt(lines_[at_].text)) != parted;
    block.text = mended_command(parted, block.repairs);
    take_source(block);
    read_continuation(block, margin);
    if (std::string remote = on_host(block.text, typed.host); remote != block.text) {
      block.text = std::move(remote);
      block.repairs.insert(Repair::Host);
    }
    block.invocations = invocations_in(block.text);
    last_command_ = blocks_.size();
    blocks_.push_back(std::move(block));
    is_under_command_ = true;
    expects_output_ = typed.prompt == Typed::Prompt::Clear || typed.prompt == Typed::Prompt::Hash;
  }

  bool at_prompt() const {
    const auto typed = as_typed(lines_[at_].text);
    return typed && typed->prompt == Typed::Prompt::Clear && !trim(lines_[at_].text).starts_with('>');
  }

  /// Takes the lines that finish a quote, a loop or a continued line, and its here-documents.
  void read_continuation(Block& block, std::size_t margin) {
    for (std::size_t count = 0; count < most_continued_lines; ++count) {
      const std::vector<Statement> statements = read_statements(block.text);
      if (statements.empty() || !statements.back().unfinished) return;
      if (at_ == lines_.size() || at_prompt() || is_fence(lines_[at_].text)) return;
      if (const std::string& delimiter = statements.back().awaited_delimiter; !delimiter.empty()) {
        read_document(block, margin, delimiter);
        continue;
      }
      std::string_view line = without_margin(lines_[at_].text, margin);
      take(line, "> ");
      // Any other line may be inside a quote, where it is the author's own.
      const bool is_continued = block.text.ends_with('\\');
      block.text += '\n' + (is_continued ? mended_command(line, block.repairs) : std::string(line));
      take_source(block);
    }
  }

  /// A here-document that the page cut short ends at the next prompt.
  void read_document(Block& block, std::size_t margin, const std::string& delimiter) {
    const bool has_prompts = without_margin(lines_[at_].text, margin).starts_with("> ");
    const std::size_t start = at_;
    std::string body;
    std::string as_written;
    bool is_closed = false;
    while (!is_closed && at_ < lines_.size() && !at_prompt() && !is_fence(lines_[at_].text)) {
      std::string_view line = without_margin(lines_[at_].text, margin);
      // As in the shell, a delimiter with no prompt shows that each "> " was the document's own.
      if (trim(line) == delimiter) body = as_written;
      as_written.append(line) += '\n';
      if (has_prompts && !take(line, "> ")) take(line, ">");
      is_closed = trim(line) == delimiter;
      if (!is_closed) body.append(line) += '\n';
      take_source(block);
    }
    // The reader may be about to type the rest.
    if (!is_closed && at_ == lines_.size() && at_ - start <= 1 && trim(body).empty()) return;
    block.text += '\n' + body + delimiter;
  }

  /// Whether the last command prints lines that look like YAML.
  bool last_command_runs(const std::function<bool(const Invocation&)>& is_wanted) const {
    return last_command_ && ranges::any_of(blocks_[*last_command_].invocations, is_wanted);
  }

  bool starts_yaml() const {
    const std::string_view line = trim(lines_[at_].text);
    const auto shows_fields = [](const Invocation& each) {
      return each.is("kubectl describe") || each.is("kubectl explain") || each.is("grep");
    };
    const std::string key = yaml_key(line);
    if (is_under_command_ && last_command_runs(shows_fields) && key != "apiVersion") return false;
    // These are the items of some other list, such as matchExpressions.
    if (line.starts_with('-') && at_ > 0 && !yaml_key(lines_[at_ - 1].text).empty() &&
        yaml_key(lines_[at_ - 1].text)[0] >= 'a')
      return false;
    if (line == "{") return at_ + 1 < lines_.size() && contains(lines_[at_ + 1].text, '"');
    if (line.starts_with("{\"")) return true;
    // "kind: Pod - what it is" and "nodeName: names the node" are lines of a glossary.
    const std::string_view code = line.substr(0, line.find_first_of("#{["));
    for (const std::string_view dash : {" - ", " \u2013 ", " \u2014 "}) {
      if (code.find(dash) != std::string_view::npos) return false;
    }
    const bool is_glossary =
        !ranges::all_of(line.substr(0, line.find('#')), is_ascii) || split(line, " ").size() > 6;
    if (is_top_level_key(key) && !line.starts_with('-'))
      return key == "apiVersion" || !is_glossary || contains(line, '{');
    return starts_fragment(key, line.starts_with('-')) &&
           (!is_glossary || line.find_first_of("{#") != std::string_view::npos);
  }

  /// What one document of YAML has shown so far.
  struct Document {
    std::size_t margin;
    /// Its keys at the margin.
    std::vector<std::string> keys = {};
  };

  /// Whether a line goes on with `document`. After a gap, a key of its own starts another.
  static bool continues(const Document& document, std::string_view line, bool follows_gap) {
    const std::string key = yaml_key(line);
    const bool is_item = trim(line).starts_with("- ") || trim(line) == "-";
    const bool is_whole = ranges::any_of(document.keys, is_top_level_key);
    if (indent_of(line) > document.margin) {
      const bool is_stray = follows_gap && !is_whole && !contains(document.keys, "template") &&
                            indent_of(line) <= document.margin + 2 && !is_item && starts_pod_field(key);
      return !is_stray && (!follows_gap || !key.empty() || is_item || is_ascii(trim(line)[0]));
    }
    if (indent_of(line) < document.margin) return false;
    if (key.empty()) return (is_item && !follows_gap) || trim(line) == "}" || trim(line) == "]";
    if (key[0] < 'a' || (key == "apiVersion" && contains(document.keys, key))) return false;
    if (!follows_gap || is_item) return true;
    if (key == "apiVersion" || key == "kind") return is_whole && !contains(document.keys, "spec");
    return !contains(document.keys, key) && is_whole != starts_fragment(key, false) &&
           (is_whole || !is_top_level_key(key));
  }

  /// Where the YAML that starts here ends. Comments after its last line belong to what follows.
  std::size_t yaml_end() const {
    Document document{indent_of(lines_[at_].text)};
    std::size_t end = at_;
    bool follows_gap = false;
    bool follows_separator = false;
    for (std::size_t place = at_; place < lines_.size(); ++place) {
      const std::string& line = lines_[place].text;
      const bool is_indented = indent_of(line) > document.margin;
      const auto typed = is_indented ? std::nullopt : command_at(place);
      if (is_fence(line) || (typed && !(is_comment(line) && is_indented))) break;
      follows_gap = follows_gap || trim(line).empty();
      if (trim(line).empty() || is_comment(line)) continue;
      if (trim(line) == "---") {
        // Each fragment is completed by itself.
        if (!document.keys.empty() && !contains(document.keys, "kind")) break;
        document.keys.clear();
        follows_separator = true;
        continue;
      }
      if (!is_elision(line)) {
        if (follows_separator && yaml_key(line).empty()) break;
        if (place > at_ && !follows_separator && !continues(document, line, follows_gap)) break;
        if (!is_indented) document.keys.push_back(yaml_key(line));
      }
      follows_gap = false;
      follows_separator = false;
      end = place + 1;
    }
    return std::max(end, at_ + 1);
  }

  void read_yaml() {
    // What `get -o yaml` prints is the first YAML after it.
    const auto prints_yaml = [](const Invocation& each) {
      return each.args.text("output") == "yaml" || each.args.text("output") == "json";
    };
    const auto takes_it = [](const Invocation& each) {
      return !each.writes.empty() || each.args.has("filename");
    };
    const bool is_output = last_command_runs(prints_yaml) && !last_command_runs(takes_it) &&
                           (is_under_command_ || mentions_server_fields());
    Block block{is_output ? Block::Type::Output : Block::Type::Yaml};
    const std::size_t margin = indent_of(lines_[at_].text);
    std::optional<std::size_t> scalar_indent;
    for (const std::size_t end = yaml_end(); at_ < end; take_source(block)) {
      const std::string_view line = without_margin(lines_[at_].text, margin);
      // The text of a block scalar, such as a script, is the author's own.
      if (scalar_indent && (trim(line).empty() || indent_of(line) > *scalar_indent)) {
        block.text.append(line) += '\n';
        continue;
      }
      scalar_indent.reset();
      if (is_elision(line)) {
        block.repairs.insert(Repair::Elision);
        continue;
      }
      const std::string last_word = split(trim(line), " ").back();
      if (last_word.size() <= 2 && last_word.find_first_of("|>") == 0) scalar_indent = indent_of(line);
      block.text += mended_yaml(line, block.repairs) + '\n';
    }
    if (auto indented = reindented(block.text)) {
      block.text = std::move(*indented);
      block.repairs.insert(Repair::Indentation);
    }
    blocks_.push_back(std::move(block));
    last_command_.reset();
    is_under_command_ = false;
  }

  bool mentions_server_fields() const {
    for (std::size_t place = at_, end = yaml_end(); place < end; ++place) {
      const std::string key = yaml_key(lines_[place].text);
      if (key == "uid" || key == "resourceVersion" || key == "creationTimestamp" || key == "status")
        return true;
    }
    return false;
  }

  std::vector<Line> lines_;
  std::size_t at_ = 0;
  std::vector<Block> blocks_;
  /// "# kubectl get pods" is a comment in a text that has other commands.
  bool hash_is_prompt_ = true;
  /// Its place in `blocks_`, until YAML has followed it.
  std::optional<std::size_t> last_command_;
  /// No blank line or comment has come since the last command, so what comes is its output.
  bool is_under_command_ = false;
  /// The last command had a prompt, or a table has begun, so a line with no prompt is not a command.
  bool expects_output_ = false;
};

}  // namespace

std::vector<Block> read_blocks(std::string_view text) { return BlockReader(text).read(); }

}  // namespace berth::shell::paste
