#include "shell/challenge/challenge.hpp"

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/wording.hpp"
#include "shell/commands.hpp"
#include "shell/language/interpreter.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

constexpr std::size_t most_goals = 20;

/// The sentence of the first invariant that fails, or nothing.
std::string first_breach(Environment& environment, const Goal& goal, const Value& wording = {}) {
  for (const Expectation& expectation : goal.invariants) {
    std::string output;
    Call call{environment, "expect", "", output, output, expectation.args};
    call.wording = wording;
    try {
      expectation.run(call);
    } catch (const Error& error) {
      call.fail(error);
    }
    if (call.status != 0) return std::string(trim(output));
  }
  return "";
}

std::string breach_during(const std::string& line, Environment& environment, const Goal& goal,
                          const Value& wording) {
  const std::string why = first_breach(environment, goal, wording);
  const Speaking speaking(wording);
  return tr("{} That was during \"{}\", which undo can take back.", why, line);
}

Expectation read_invariant(const Pipeline& pipeline) {
  const Stage& stage = pipeline.stages.front();
  bool is_plain = pipeline.stages.size() == 1 && pipeline.when != Pipeline::When::AfterFailure;
  std::vector<std::string> words;
  for (const Word& word : stage.words) {
    for (const Piece& piece : word) is_plain = is_plain && piece.type == Piece::Type::Text;
    words.push_back(join(map_to(word, &Piece::text), ""));
  }
  // The others ask the scheduler, which may be in the middle of its own work.
  const std::array only_read{verbs::expect_pods, verbs::expect_nodes, verbs::expect_unchanged,
                             verbs::expect_cordoned, verbs::expect_field};
  const Command* command = find_command(words);
  if (!is_plain || !stage.redirections.empty() || command == nullptr || !contains(only_read, command->run)) {
    throw Error("\"always\" takes only expect pods, nodes, unchanged, cordoned and field, joined by &&");
  }
  return {command->run, Arguments(words, command->all_flags())};
}

Goal read_goal(const Value& item) {
  constexpr std::array<std::string_view, 4> keys{"goal", "always", "check", "otherwise"};
  for (const Member& member : item.members()) {
    if (!contains(keys, member.key)) throw Error(fmt::format("unknown field \"{}\"", member.key));
    if (!member.value.is_text()) throw Error(fmt::format("\"{}\" must be text", member.key));
  }
  const bool is_invariant = item.has("always");
  Goal goal{
      item[is_invariant ? "always" : "goal"].text(), item["check"].text(), item["otherwise"].text(), {}};
  const std::vector<Statement> statements = read_statements(goal.check);
  if (item.has("goal") == is_invariant || statements.empty()) {
    throw Error(R"(each item needs one of "goal" and "always", and a "check")");
  }
  for (const Statement& statement : statements) {
    if (!statement.error.empty()) throw Error(statement.error);
    if (is_invariant) append(goal.invariants, map_to(statement.pipelines, read_invariant));
  }
  return goal;
}

std::vector<Goal> read_goals(std::string_view text) {
  const Value list = parse_yaml(text);
  if (list.items().empty() || list.items().size() > most_goals) {
    throw Error(fmt::format("give a YAML list of 1 to {} goals as a here-document", most_goals));
  }
  std::vector<Goal> goals;
  for (const Value& item : list.items()) {
    try {
      goals.push_back(read_goal(item));
    } catch (const Error& error) {
      throw Error(fmt::format("goal {}: {}", goals.size() + 1, error.what()));
    }
  }
  return goals;
}

/// Runs a goal's check on a copy of the cluster. It returns why it fails, or nothing.
std::string why_unmet(const Environment& environment, const Goal& goal, const Value& wording) {
  const Challenge::Start& start = *environment.challenge->start;
  Environment trial{.cluster = environment.cluster,
                    .variables = start.variables,
                    .ns = start.ns,
                    .challenge = environment.challenge,
                    .is_trial = true};
  trial.wording = wording;
  for (const Statement& statement : read_statements(goal.check)) {
    const std::string output = interpret(trial, statement).output;
    if (trial.status == 0) continue;
    const std::string last_line = split(trim(output), "\n").back();
    if (!last_line.empty() && last_line == trial.unmet_expectation)
      return goal.otherwise.empty() ? last_line : goal.otherwise + " " + last_line;
    if (!goal.otherwise.empty()) return goal.otherwise;
    const Speaking speaking(wording);
    return last_line.empty() ? tr("This fails: {}", statement.text) : last_line;
  }
  return "";
}

Value status_json(const Call& call) {
  const Environment& environment = call.environment;
  const Challenge& challenge = *environment.challenge;
  Value goals = Value::array();
  bool solved = true;
  for (const Goal& goal : challenge.start->goals) {
    const bool is_invariant = !goal.invariants.empty();
    std::string why = is_invariant ? "" : why_unmet(environment, goal, call.wording);
    const auto breach = challenge.breaches.find(goals.items().size());
    if (breach != challenge.breaches.end())
      why = call.wording.empty() ? breach->second.english : breach->second.translated;
    solved = solved && why.empty();
    goals.push(
        {{"text", goal.text}, {"always", is_invariant}, {"met", why.empty()}, {"why", unless_empty(why)}});
  }
  return {
      {"name", challenge.start->name}, {"solved", solved}, {"gaveUp", challenge.gave_up}, {"goals", goals}};
}

/// A check that asked for the status would never end.
void refuse_in_trial(const Call& call) {
  if (call.environment.is_trial) throw Error("a goal's check cannot use this command");
}

Challenge& current_challenge(const Call& call) {
  if (!call.environment.challenge) throw Error("no challenge is under way");
  return *call.environment.challenge;
}

}  // namespace

void check_invariants(Environment& environment, const std::string& line) {
  if (!environment.challenge) return;
  Challenge& challenge = *environment.challenge;
  const std::vector<Goal>& goals = challenge.start->goals;
  for (std::size_t place = 0; place < goals.size(); ++place) {
    if (challenge.breaches.contains(place)) continue;
    if (first_breach(environment, goals[place]).empty()) continue;
    challenge.breaches[place] = {breach_during(line, environment, goals[place], Value()),
                                 breach_during(line, environment, goals[place], environment.wording)};
  }
}

void verbs::challenge_start(Call& call) {
  refuse_in_trial(call);
  Environment& environment = call.environment;
  if (call.args.words.size() != 1) throw call.misuse("give the challenge's name");
  if (environment.challenge) {
    throw Error(fmt::format("{} is under way. cluster new ends it", environment.challenge->start->name));
  }
  const auto start = std::make_shared<Challenge::Start>(
      Challenge::Start{call.args.words[0], read_goals(call.input), call.cluster().objects(),
                       environment.variables, environment.ns});
  environment.challenge = Challenge{start};
  for (const Goal& goal : start->goals) {
    const std::string why = first_breach(environment, goal);
    if (why.empty()) continue;
    environment.challenge.reset();
    throw Error(fmt::format("\"{}\" does not hold at the start. {}", goal.text, why));
  }
  // The setup is not the reader's to undo.
  environment.checkpoints.clear();
  call.say("challenge {} started, with {}", start->name, count_of(std::ssize(start->goals), "goal"));
}

void verbs::challenge_status(Call& call) {
  refuse_in_trial(call);
  const std::string format = call.args.text("output", "text");
  if (format != "text" && format != "json") throw call.misuse("-o takes text or json");
  if (format == "json") {
    return call.say("{}", to_json(call.environment.challenge ? status_json(call) : Value::map()));
  }
  current_challenge(call);
  const Value status = status_json(call);
  for (const Value& goal : status["goals"].items()) {
    call.say("[{}] {}", goal["met"].boolean() ? 'x' : ' ', goal["text"].text());
    if (goal.has("why")) call.say("    {}", goal["why"].text());
  }
  call.status = status["solved"].boolean() ? 0 : 1;
}

void verbs::challenge_give_up(Call& call) {
  refuse_in_trial(call);
  Challenge& challenge = current_challenge(call);
  challenge.gave_up = true;
  for (Environment::Checkpoint& checkpoint : call.environment.checkpoints) {
    if (checkpoint.challenge) checkpoint.challenge->gave_up = true;
  }
  call.say("challenge {} given up", challenge.start->name);
}

}  // namespace berth::shell
