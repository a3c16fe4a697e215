#include "shell/language/interpreter.hpp"

#include "base/lists.hpp"
#include "shell/commands.hpp"
#include "shell/language/words.hpp"

namespace berth::shell {
namespace {

constexpr std::size_t most_checkpoints = 50;
constexpr std::size_t most_word_mebibytes = 4;
constexpr int deepest_substitution = 8;
constexpr int syntax_error_status = 2;

/// The length of the "NAME=" that a word starts with, or zero.
std::size_t assignment_length(const Word& word) {
  const Piece& first = word.front();
  const std::size_t length = first.type == Piece::Type::Text && !first.quoted ? name_length(first.text) : 0;
  return length > 0 && first.text[length] == '=' ? length + 1 : 0;
}

bool is_assignment(const Stage& stage) {
  const bool exports = stage.words.size() > 1 && stage.words[0].front().text == "export";
  return !stage.words.empty() &&
         ranges::all_of(std::span(stage.words).subspan(exports ? 1 : 0), assignment_length);
}

class Interpreter {
 public:
  Interpreter(Environment& environment, Exchange& exchange)
      : environment_(environment),
        exchange_(exchange),
        first_line_(exchange.command.substr(0, exchange.command.find('\n'))),
        terminal_(exchange.output) {
    if (environment.is_trial) return;
    environment.cluster.witness = [this](const Change& change) {
      if (change.kind() == Kind::Node && !change.after)
        environment_.deleted_nodes[change.before->name] = change.before->labels;
      if (change.kind() != Kind::Lease) check_invariants(environment_, first_line_);
    };
  }
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter() { environment_.cluster.witness = nullptr; }

  void run(const Statement& statement, std::string& out) {
    if (!statement.error.empty()) return fail(statement.error, syntax_error_status);
    try {
      run(statement.pipelines, out);
    } catch (const WorkLimitError& error) {
      abandon(error);
    }
  }

 private:
  void run(std::span<const Pipeline> pipelines, std::string& out) {
    while (!pipelines.empty() && loop_rounds_ <= most_rounds) {
      const Pipeline& pipeline = pipelines.front();
      const auto body = pipelines.subspan(1, pipeline.body.value_or(0));
      pipelines = pipelines.subspan(1 + body.size());
      if (pipeline.when ==
          (environment_.status == 0 ? Pipeline::When::AfterFailure : Pipeline::When::AfterSuccess))
        continue;
      try {
        if (pipeline.body) {
          loop(pipeline.stages.front().words, body, out);
        } else {
          run(pipeline, out);
        }
      } catch (const WorkLimitError&) {
        throw;
      } catch (const Error& error) {
        fail(error.what(), 1);
      } catch (const std::exception& error) {
        fail(fmt::format("internal error: {}", error.what()), 1);
      }
    }
  }

  /// `head` is the words of `for NAME in WORD...`.
  void loop(std::span<const Word> head, std::span<const Pipeline> body, std::string& out) {
    exchange_.is_question = false;
    std::vector<std::string> values;
    for (const Word& word : head.subspan(3)) append(values, fields_of(word));
    for (const std::string& value : values) {
      if (loop_rounds_ > most_rounds) return;
      if (++loop_rounds_ > most_rounds)
        throw Error(fmt::format("a line's loops may go round {} times", most_rounds));
      environment_.variables[head[1].front().text] = value;
      run(body, out);
    }
  }

  void fail(std::string_view cause, int status) {
    terminal_ += fmt::format("berth: {}\n", cause);
    environment_.status = status;
  }

  /// A line that the cluster cannot see through is taken back whole.
  void abandon(const WorkLimitError& error) {
    fail(error.what(), 1);
    if (!std::exchange(has_own_checkpoint_, false)) return;
    environment_.cluster = std::move(environment_.checkpoints.back().cluster);
    environment_.challenge = std::move(environment_.checkpoints.back().challenge);
    environment_.checkpoints.pop_back();
    terminal_ += "berth: the cluster is as it was before this line\n";
  }

  void run(const Pipeline& pipeline, std::string& out) {
    std::string piped;
    needs_settling_ = false;
    for (const Stage& stage : pipeline.stages) {
      std::string input = std::exchange(piped, "");
      if (is_assignment(stage)) {
        assign(stage);
      } else {
        run(stage, std::move(input), &stage == &pipeline.stages.back() ? out : piped);
      }
    }
    if (!needs_settling_ || environment_.is_read_only) return;
    environment_.cluster.settle();
    environment_.cluster.renew_leases();
  }

  void assign(const Stage& stage) {
    exchange_.is_question = false;
    for (const Word& word : stage.words) {
      const std::size_t length = assignment_length(word);
      if (length == 0) continue;
      const std::string text = text_of(word);
      environment_.variables[text.substr(0, length - 1)] = text.substr(length);
    }
    environment_.status = 0;
  }

  void run(const Stage& stage, std::string input, std::string& destination) {
    struct File {
      std::string name;
      bool appends;
      std::string text = {};
    };
    using enum Redirection::Type;
    std::deque<File> files;
    std::string* out = &destination;
    std::string* err = &terminal_;
    for (const auto& [type, word] : stage.redirections) {
      std::string text = text_of(word);
      if (type == Document) {
        input = std::move(text);
      } else if (type == Input) {
        input = Call{environment_, "", "", *out, *err}.read(text);
      } else if (type == ErrorsToOutput) {
        err = out;
      } else {
        files.push_back({std::move(text), type == Append});
        if (type != Errors) out = &files.back().text;
        if (type == Errors || type == Both) err = &files.back().text;
      }
    }
    std::vector<std::string> words;
    for (const Word& word : stage.words) append(words, fields_of(word));
    Call call{environment_, "", input, *out, *err};
    if (out == &terminal_ && err == &terminal_) call.wording = environment_.wording;
    if (const Command* command = prepare(call, std::move(words))) perform(*command, call);
    environment_.status = call.status;
    if (!files.empty()) exchange_.is_question = false;
    if (call.edit) exchange_.edit = std::move(call.edit);
    if (!call.gaps.empty()) exchange_.gaps = std::move(call.gaps);
    if (call.replacement) {
      if (std::exchange(call.replacement->repeats_line, false))
        call.replacement->command += " && " + exchange_.command;
      exchange_.replacement = std::move(call.replacement);
    }
    for (File& file : files) environment_.write(file.name, std::move(file.text), file.appends);
  }

  /// Runs a command. A statement leaves one checkpoint, if it changed anything.
  void perform(const Command& command, Call& call) {
    const Cluster& cluster = environment_.cluster;
    const bool changes =
        command.reach == Reach::Changes || command.reach == Reach::Replaces || call.args.on("watch");
    if (changes && environment_.is_read_only) {
      return call.fail(Error("this view of the cluster is read-only. Fork it to make changes"));
    }
    if (command.reach != Reach::Reads) exchange_.is_question = false;
    std::optional<Environment::Checkpoint> before;
    if (changes && !has_own_checkpoint_) before = {cluster, first_line_, environment_.challenge};
    const auto& checkpoints = environment_.checkpoints;
    const auto earlier_challenge = checkpoints.empty() ? std::nullopt : checkpoints.back().challenge;
    try {
      command.run(call);
      if (command.reach == Reach::Replaces) environment_.challenge.reset();
      if (command.reach == Reach::Rewinds) environment_.challenge = earlier_challenge;
    } catch (const WorkLimitError&) {
      if (before) keep(std::move(*before));
      throw;
    } catch (const Error& error) {
      call.fail(error);
    }
    needs_settling_ = needs_settling_ || command.reach != Reach::Rewinds;
    if (command.reach == Reach::Rewinds || checkpoints.empty()) has_own_checkpoint_ = false;
    if (!before) return;
    if (call.changed_world || before->cluster.store().version() != cluster.store().version() ||
        before->cluster.now() != cluster.now()) {
      keep(std::move(*before));
    }
  }

  void keep(Environment::Checkpoint checkpoint) {
    auto& checkpoints = environment_.checkpoints;
    checkpoints.push_back(std::move(checkpoint));
    if (checkpoints.size() > most_checkpoints) checkpoints.pop_front();
    has_own_checkpoint_ = true;
  }

  std::string output_of(const std::string& commands) {
    if (substitution_depth_ == deepest_substitution) {
      throw Error(fmt::format("$(...) may be nested {} deep", deepest_substitution));
    }
    std::string out;
    ++substitution_depth_;
    for (const Statement& statement : read_statements(commands)) run(statement, out);
    --substitution_depth_;
    return out.substr(0, out.find_last_not_of('\n') + 1);
  }

  std::string text_of(const Piece& piece) {
    if (piece.type == Piece::Type::Text) return piece.text;
    if (piece.type == Piece::Type::Command) return output_of(piece.text);
    if (piece.text == "?") return std::to_string(environment_.status);
    const auto found = environment_.variables.find(piece.text);
    return found == environment_.variables.end() ? "" : found->second;
  }

  /// `text`, counted against the limit on what one statement may expand to.
  std::string counted(std::string text) {
    if ((expanded_bytes_ += text.size()) > most_word_mebibytes << 20U) {
      throw Error(fmt::format("a line's variables and $(...) may expand to {} MiB", most_word_mebibytes));
    }
    return text;
  }

  std::string expand(const Piece& piece) {
    return piece.type == Piece::Type::Text ? piece.text : counted(text_of(piece));
  }

  /// The words that `node-{1..3}` stands for, or none if `word` has no such range.
  std::vector<std::string> range_in(const Word& word) {
    const Piece& piece = word.front();
    const std::size_t open = piece.text.find('{');
    const std::size_t close = piece.text.find('}', open);
    if (word.size() > 1 || piece.quoted || piece.type != Piece::Type::Text || close == std::string::npos)
      return {};
    const auto ends = map_to(split(piece.text.substr(open + 1, close - open - 1), ".."), parse_integer);
    if (ends.size() != 2 || !ends[0] || !ends[1]) return {};
    return map_to(count_up(*ends[0], *ends[1]), [&](const std::string& number) {
      return counted(piece.text.substr(0, open) + number + piece.text.substr(close + 1));
    });
  }

  std::string text_of(const Word& word) {
    return join(map_to(word, [&](const Piece& piece) { return expand(piece); }), "");
  }

  /// What an expansion gives outside quotes is split at blanks.
  std::vector<std::string> fields_of(const Word& word) {
    if (auto numbers = range_in(word); !numbers.empty()) return numbers;
    std::vector<std::string> fields;
    bool in_field = false;
    const auto add = [&](std::string_view text) {
      if (!std::exchange(in_field, true)) fields.emplace_back();
      fields.back() += text;
    };
    for (const Piece& piece : word) {
      const std::string text = expand(piece);
      if (piece.quoted || piece.type == Piece::Type::Text) {
        add(text);
        continue;
      }
      for (const char& letter : text) {
        if (trim({&letter, 1}).empty()) {
          in_field = false;
        } else {
          add({&letter, 1});
        }
      }
    }
    return fields;
  }

  Environment& environment_;
  Exchange& exchange_;
  std::string first_line_;
  std::string& terminal_;
  /// The environment's last checkpoint is the cluster as it was before this statement's first change.
  bool has_own_checkpoint_ = false;
  /// The current pipeline has run a command that does not rewind, so the cluster settles at its end.
  bool needs_settling_ = false;
  /// How many `$(...)` are running, one inside the other. At most `deepest_substitution`.
  int substitution_depth_ = 0;
  /// Of all the statement's loops together. Once it is past `most_rounds`, no further pipeline runs.
  int loop_rounds_ = 0;
  /// What the statement's variables, ranges and `$(...)` have given so far. It only grows.
  std::size_t expanded_bytes_ = 0;
};

}  // namespace

Exchange interpret(Environment& environment, const Statement& statement) {
  const Cluster& cluster = environment.cluster;
  const std::pair start(cluster.store().version(), cluster.now());
  Exchange exchange{.command = statement.text, .output = "", .is_question = true};
  Interpreter(environment, exchange).run(statement, exchange.output);
  exchange.status = environment.status;
  // The cluster settles after a question too, and may get further than it had.
  if (start != std::pair(cluster.store().version(), cluster.now())) exchange.is_question = false;
  return exchange;
}

}  // namespace berth::shell
