#include "shell/language/syntax.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "shell/language/prompt.hpp"
#include "shell/language/words.hpp"

namespace berth::shell {
namespace {

using Type = Redirection::Type;

/// A longer operator comes before one that it starts with.
constexpr std::array<std::pair<std::string_view, Type>, 7> redirections{{
    {"2>&1", Type::ErrorsToOutput},
    {"2>", Type::Errors},
    {"&>", Type::Both},
    {">>", Type::Append},
    {"1>", Type::Output},
    {">", Type::Output},
    {"<", Type::Input},
}};

class Parser {
 public:
  explicit Parser(std::string_view& text) : text_(text) {}

  std::vector<Pipeline> statement() {
    auto when = Pipeline::When::Always;
    while (!at_line_end() || !open_loops_.empty()) {
      skip_lines("done");
      if (take_keyword("done")) {
        close_loop();
      } else if (at_keyword("for")) {
        open_loop(std::exchange(when, Pipeline::When::Always));
        continue;
      } else {
        read_pipeline(when);
      }
      when = read_separator();
    }
    end_line();
    return std::move(pipelines_);
  }

 private:
  /// A here-document whose text starts on the next line.
  struct Awaited {
    std::string delimiter;
    bool expands;
    bool strips_tabs;
    std::size_t pipeline;
    std::size_t stage;
    std::size_t redirection;
  };

  /// Text that was copied from a web page often has no-break spaces.
  void skip_blanks() {
    while (take(text_, " ") || take(text_, "\t") || take(text_, "\u00a0") ||
           (text_ != "\\\n" && take(text_, "\\\n"))) {
    }
    if (text_.starts_with('#')) text_.remove_prefix(std::min(text_.find('\n'), text_.size()));
  }

  bool at_line_end() {
    skip_blanks();
    return text_.empty() || text_.starts_with('\n');
  }

  void end_line() {
    take(text_, "\n");
    for (const Awaited& each : std::exchange(awaited_, {})) {
      const std::string text = take_document(each);
      pipelines_[each.pipeline].stages[each.stage].redirections[each.redirection].word =
          each.expands ? expanding_document(text) : Word{{Piece::Type::Text, text, true}};
    }
  }

  void skip_lines(std::string_view awaited) {
    while (at_line_end()) {
      if (text_.empty()) throw Unfinished(awaited);
      end_line();
    }
  }

  /// Takes an operator that a command must follow, on this line or a later one.
  bool take_joiner(std::string_view joiner) {
    if (!take(text_, joiner)) return false;
    skip_lines(fmt::format("a command after {}", joiner));
    return true;
  }

  bool at_keyword(std::string_view keyword) const {
    return text_.substr(0, text_.find_first_of(" \t\n;|&>")) == keyword;
  }
  bool take_keyword(std::string_view keyword) { return at_keyword(keyword) && take(text_, keyword); }

  void open_loop(Pipeline::When when) {
    constexpr std::size_t deepest = 8;
    if (open_loops_.size() == deepest) throw Error(fmt::format("loops may be nested {} deep", deepest));
    open_loops_.push_back(pipelines_.size());
    read_pipeline(when);
    const std::vector<Word>& words = pipelines_.back().stages.back().words;
    const bool is_whole =
        pipelines_.back().stages.size() == 1 && words.size() >= 3 && words[2].front().text == "in";
    take(text_, ";");
    if (is_whole) skip_lines("do");
    if (!is_whole || !take_keyword("do"))
      throw Error("a loop is written: for NAME in WORD...; do COMMAND; done");
  }

  void close_loop() {
    if (open_loops_.empty()) throw Error("syntax error near unexpected token `done'");
    pipelines_[open_loops_.back()].body = pipelines_.size() - open_loops_.back() - 1;
    open_loops_.pop_back();
    if (!at_line_end() && !text_.starts_with(';') && !text_.starts_with("&&") && !text_.starts_with("||"))
      throw Error("a loop's output cannot be piped or redirected here");
  }

  void read_pipeline(Pipeline::When when) {
    pipelines_.push_back({when, {}});
    do {
      read_stage();
    } while (!text_.starts_with("||") && take_joiner("|"));
  }

  Pipeline::When read_separator() {
    if (take_joiner("&&")) return Pipeline::When::AfterSuccess;
    if (take_joiner("||")) return Pipeline::When::AfterFailure;
    if (text_.starts_with('&')) throw Error("a command cannot run in the background here");
    take(text_, ";");
    return Pipeline::When::Always;
  }

  void read_stage() {
    Stage& stage = pipelines_.back().stages.emplace_back();
    while (!at_line_end()) {
      if (read_redirection(stage)) continue;
      Word word = take_word(text_);
      if (word.empty()) break;
      stage.words.push_back(std::move(word));
    }
    if (stage.words.empty() && stage.redirections.empty()) throw unexpected();
  }

  bool read_redirection(Stage& stage) {
    if (take(text_, "<<")) {
      await_document(stage);
      return true;
    }
    for (const auto& [spelling, type] : redirections) {
      if (!take(text_, spelling)) continue;
      stage.redirections.push_back({type, type == Type::ErrorsToOutput ? Word() : required_word()});
      return true;
    }
    return false;
  }

  void await_document(Stage& stage) {
    const bool strips_tabs = take(text_, "-");
    const Word delimiter = required_word();
    awaited_.push_back({join(map_to(delimiter, &Piece::text), ""), ranges::none_of(delimiter, &Piece::quoted),
                        strips_tabs, pipelines_.size() - 1, pipelines_.back().stages.size() - 1,
                        stage.redirections.size()});
    stage.redirections.push_back({Type::Document, {}});
  }

  /// A document that was copied from a terminal has "> " before every line. Only where the delimiter has it
  /// too is that a prompt, and not the document's own text.
  std::string take_document(const Awaited& document) {
    const auto add_or_end = [&](std::string& text, std::string_view line) {
      while (document.strips_tabs && take(line, "\t")) {
      }
      const bool ends = line.starts_with(document.delimiter) && trim(line) == document.delimiter;
      if (!ends) text.append(line) += '\n';
      return ends;
    };
    const bool may_have_prompts = text_.starts_with("> ");
    std::string as_written;
    std::string without_prompts;
    while (!text_.empty()) {
      std::string_view line = take_line(text_);
      if (add_or_end(as_written, line)) return as_written;
      if (!may_have_prompts) continue;
      if (!take(line, "> ")) take(line, ">");
      if (add_or_end(without_prompts, line)) return without_prompts;
    }
    throw Unfinished(fmt::format("a line with only {}", document.delimiter), document.delimiter);
  }

  Word required_word() {
    skip_blanks();
    Word word = take_word(text_);
    if (word.empty()) throw unexpected();
    return word;
  }

  Error unexpected() {
    return Error(fmt::format("syntax error near unexpected token `{}'",
                             at_line_end() ? "newline" : text_.substr(0, 1)));
  }

  std::string_view& text_;
  std::vector<Pipeline> pipelines_;
  std::vector<Awaited> awaited_;
  /// Where in `pipelines_` the loops start that have no `done` yet.
  std::vector<std::size_t> open_loops_;
};

}  // namespace

Statement take_statement(std::string_view& text) {
  const std::string_view start = without_prompt(text);
  const std::string_view host = host_in(text.substr(0, text.size() - start.size()));
  text = start;
  Statement statement;
  try {
    statement.pipelines = Parser(text).statement();
  } catch (const Unfinished& error) {
    statement.error = error.what();
    statement.unfinished = true;
    statement.awaited_delimiter = error.delimiter;
    text = {};
  } catch (const Error& error) {
    statement.error = error.what();
    if (!start.substr(0, start.size() - text.size()).ends_with('\n')) take_line(text);
  }
  statement.text = trim(start.substr(0, start.size() - text.size()));
  const std::string remote = on_host(statement.text, host);
  if (remote == statement.text) return statement;
  std::string_view rewritten = remote;
  return take_statement(rewritten);
}

std::vector<Statement> read_statements(std::string_view text) {
  take(text, "\ufeff");
  const std::string lines = join(split(text, "\r\n"), "\n");
  std::vector<Statement> statements;
  for (std::string_view rest = lines; !rest.empty();) {
    Statement statement = take_statement(rest);
    if (!statement.pipelines.empty() || !statement.error.empty()) statements.push_back(std::move(statement));
  }
  return statements;
}

}  // namespace berth::shell
