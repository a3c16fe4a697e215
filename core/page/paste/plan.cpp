#include "page/paste/plan.hpp"

#include "advice/find_pod.hpp"
#include "base/lists.hpp"
#include "base/yaml.hpp"
#include "page/paste/excerpts.hpp"
#include "page/paste/fragments.hpp"
#include "page/paste/pod_names.hpp"
#include "page/paste/roles.hpp"
#include "page/paste/surroundings.hpp"
#include "page/paste/typography.hpp"
#include "shell/kubectl/printers.hpp"
#include "shell/language/interpreter.hpp"
#include "shell/language/words.hpp"

namespace berth::shell::paste {
namespace {

/// Whether `name=` starts a word of the command.
bool assigns(const std::string& command, const std::string& name) {
  for (std::size_t at = command.find(name + "="); at != std::string::npos;
       at = command.find(name + "=", at + 1)) {
    if (at == 0 || contains(std::string_view(" \t\n;&"), command[at - 1])) return true;
  }
  return false;
}

/// Makes a step of each block, in the order in which they have to run.
class Planner {
 public:
  Planner(const Environment& environment, std::span<const Block> blocks)
      : environment_(environment),
        files_(environment.files),
        blocks_(blocks),
        roles_(roles_of(environment, blocks)) {}

  std::vector<Step> plan() && {
    for (std::size_t place = 0; place < blocks_.size(); ++place) {
      const Block& block = blocks_[place];
      const Role& role = roles_[place];
      if (role.needed_at) continue;
      if (role.is_heading) {
        heading_ += block.source + '\n';
      } else if (role.is_needless) {
        steps_.push_back({Step::Kind::Prose, block.source});
      } else if (block.type == Block::Type::Command) {
        add_command(place);
      } else if (block.type == Block::Type::Yaml) {
        add_yaml(block, role);
      } else {
        steps_.push_back(
            {block.type == Block::Type::Prose ? Step::Kind::Prose : Step::Kind::Output, block.source});
      }
    }
    return std::move(steps_);
  }

 private:
  /// The block's text as whole manifests, and the objects in it. `is_fragment` is set if it was a part of
  /// one.
  struct Manifests {
    std::string text;
    std::vector<std::string> names;
    bool is_fragment;
  };

  Manifests manifests_in(const Block& block) {
    const NameIsTaken exists = taken_in(environment_.cluster.objects(), environment_.ns);
    const auto whole = completed(block.text, [&](Kind kind, const std::string& name) {
      return names_.contains(name) || exists(kind, name);
    });
    Manifests manifests{whole.value_or(block.text), {}, whole.has_value()};
    for (const Value& document : documents_in(manifests.text)) {
      if (!document.has("kind")) continue;
      manifests.names.push_back(document["metadata"].has("name") ? full_name(document)
                                                                 : document["kind"].text());
      names_.insert(document["metadata"]["name"].text());
    }
    return manifests;
  }

  void add_yaml(const Block& block, const Role& role) {
    if (!role.file.empty()) return add_file(block, role.file);
    if (const std::string placeholder = placeholder_in_yaml(block.text); !placeholder.empty())
      return steps_.push_back({Step::Kind::Placeholder, block.source, "", {placeholder}});
    const Manifests manifests = manifests_in(block);
    // It shows a few fields of something, and does not say of what.
    if (manifests.names.empty() && block.text.find("apiVersion") == std::string::npos)
      return steps_.push_back({Step::Kind::Prose, block.source});
    // Few of a pod's fields can change, so a new version of one that the text has shown takes its place.
    const bool is_one_pod = manifests.names.size() == 1 && manifests.names[0].starts_with("pod/");
    const bool replaces = is_one_pod && !applied_pods_.insert(pod_key(manifests.text)).second;
    const std::string command = replaces ? "kubectl replace --force -f -" : "kubectl apply -f -";
    steps_.push_back({manifests.is_fragment ? Step::Kind::Fragment : Step::Kind::Manifests, block.source,
                      command + here_document(manifests.text), manifests.names, block.repairs});
  }

  static std::string pod_key(std::string_view manifest) {
    const Value metadata = documents_in(manifest).front()["metadata"];
    return metadata["namespace"].text() + "/" + metadata["name"].text();
  }

  void add_file(const Block& block, const std::string& file) {
    Step step{Step::Kind::File, std::exchange(heading_, "") + block.source, "", {file}, block.repairs};
    const auto merged = merged_into(files_[file], block.text);
    if (merged) step.repairs.insert(Repair::Merged);
    files_[file] = merged ? *merged : manifests_in(block).text;
    step.command = "cat > " + quoted_word(file) + here_document(files_[file]);
    steps_.push_back(std::move(step));
  }

  void add_command(std::size_t place) {
    const Block& block = blocks_[place];
    Step step{Step::Kind::Command, block.source, block.text, {}, block.repairs};
    const auto foreign =
        ranges::find_if(block.invocations, [](const Invocation& each) { return !each.foreign_name.empty(); });
    const std::string placeholder = placeholder_at(place);
    if (foreign != block.invocations.end()) {
      step = {Step::Kind::Unsupported, step.source, "", {foreign->foreign_name}};
    } else if (!placeholder.empty()) {
      step = {Step::Kind::Placeholder, step.source, "", {placeholder}};
    } else {
      localise_pod_names(block, step);
      attach_later_yaml(place, step);
      localise_addresses(block, step);
      note_written_file(block);
      note_filled_files(block);
    }
    steps_.push_back(std::move(step));
  }

  /// What the reader has to fill in before the command at `place` can work: in its line, or in its manifests.
  std::string placeholder_at(std::size_t place) const {
    const Block& block = blocks_[place];
    if (std::string found = placeholder_in(block.text); !found.empty()) return found;
    if (ranges::any_of(block.invocations, may_fill_in)) return "";
    for (const Invocation& each : block.invocations) {
      if (each.command == nullptr || !each.command->name().starts_with("kubectl ")) continue;
      for (const std::string& name : each.variables) {
        if (!is_set(name, place)) return "$" + name;
      }
      for (const std::string& path : each.args.list("filename")) {
        if (std::string found = placeholder_in_yaml(text_at(path, block)); !found.empty()) return found;
      }
    }
    return "";
  }

  /// What `-f path` reads in this command, as far as that is known.
  std::string text_at(const std::string& path, const Block& block) const {
    if (path == "-") return join(map_to(block.invocations, &Invocation::document), "\n");
    const auto file = files_.find(file_for(path));
    return file == files_.end() ? "" : file->second;
  }

  /// Whether the shell has the variable, or a command up to the one at `place` sets it.
  bool is_set(const std::string& name, std::size_t place) const {
    const auto sets_it = [&](const Block& block) {
      return block.type == Block::Type::Command &&
             (assigns(block.text, name) || block.text.find("for " + name + " ") != std::string::npos);
    };
    return name_length(name) == 0 || environment_.variables.contains(name) ||
           std::any_of(blocks_.begin(), blocks_.begin() + static_cast<std::ptrdiff_t>(place) + 1, sets_it);
  }

  static bool may_fill_in(const Invocation& invocation) {
    return invocation.is("sed") || invocation.is("vim");
  }

  /// The text of a file that had a placeholder is unknown once it has been edited.
  void note_filled_files(const Block& block) {
    for (const Invocation& each : block.invocations) {
      if (!may_fill_in(each)) continue;
      for (const std::string& word : each.args.words) {
        if (!placeholder_in_yaml(text_at(word, block)).empty()) files_.erase(file_for(word));
      }
    }
  }

  /// Tutorials write a file with a here-document or a dry run, and then say what to add to it.
  void note_written_file(const Block& block) {
    if (block.invocations.size() != 1 || block.invocations[0].writes.empty()) return;
    const Invocation& only = block.invocations[0];
    if (only.is("cat") && only.has_input) files_[only.writes] = only.document;
    if (!only.args.has("dry-run") || (!only.is("kubectl run") && !only.is("kubectl create deployment")))
      return;
    Environment trial{.cluster = environment_.cluster, .is_trial = true};
    interpret(trial, read_statements(block.text).front());
    files_[only.writes] = trial.files[only.writes];
  }

  void localise_pod_names(const Block& block, Step& step) {
    for (const Invocation& each : block.invocations) {
      if (each.is("kubectl run") && !each.args.words.empty()) names_.insert(each.args.words[0]);
      for (const Value& document : documents_in(each.document))
        names_.insert(document["metadata"]["name"].text());
    }
    step.command = with_local_pod_names(block, [&](const std::string& name) {
      return names_.contains(name) || contains(names_of(environment_.cluster.objects().list<Pod>()), name);
    });
    if (step.command != block.text) step.repairs.insert(Repair::PodName);
  }

  void attach_later_yaml(std::size_t place, Step& step) {
    for (std::size_t later = place + 1; later < blocks_.size(); ++later) {
      if (roles_[later].needed_at != place) continue;
      const Block& yaml = blocks_[later];
      if (!roles_[later].is_input) return add_yaml(yaml, roles_[later]);
      step.source += '\n' + yaml.source;
      if (blocks_[place].invocations.front().is("kubectl edit"))
        return patch_instead(blocks_[place], yaml, step);
      step.command = step.command.substr(0, step.command.find(" #")) + here_document(manifests_in(yaml).text);
      step.repairs.insert(yaml.repairs.begin(), yaml.repairs.end());
      return;
    }
  }

  /// Where the change cannot be told from what is printed, the editor opens.
  static void patch_instead(const Block& edit, const Block& excerpt, Step& step) {
    const Arguments& args = edit.invocations.front().args;
    const KindInfo* kind = args.words.empty() ? nullptr : kind_called(split(args.words[0], "/")[0]);
    const Value patch = kind == nullptr ? Value() : patch_from(excerpt.text, kind->kind);
    if (patch.is_null()) return;
    const std::string place = args.has("namespace") ? " -n " + quoted_word(args.text("namespace")) : "";
    step.command =
        fmt::format("kubectl patch {}{} --patch-file -{}", join(map_to(args.words, quoted_word), " "), place,
                    here_document(to_yaml(patch)));
    step.repairs.insert(Repair::Merged);
  }

  void localise_addresses(const Block& block, Step& step) const {
    for (const Invocation& each : block.invocations) {
      for (const std::string& path : each.args.list("filename")) {
        const std::string file = file_for(path);
        const std::size_t at = step.command.find(path);
        if (!path.starts_with("http") || file == path || !files_.contains(file) || at == std::string::npos)
          continue;
        step.command.replace(at, path.size(), file);
        step.repairs.insert(Repair::Url);
      }
    }
  }

  const Environment& environment_;
  /// As they are after the steps so far, where that can be told without changing the cluster.
  std::map<std::string, std::string> files_;
  std::span<const Block> blocks_;
  std::vector<Role> roles_;
  std::vector<Step> steps_;
  /// The lines of `cat FILE` and the like, which wait to be shown with the step that stands for them.
  std::string heading_;
  /// Of the objects that the steps so far make.
  std::set<std::string> names_;
  /// The namespace and name of each pod that was applied with no command of the text's own.
  std::set<std::string> applied_pods_;
};

bool is_only_comments(std::string_view text) {
  return ranges::all_of(split(text, "\n"), [](const std::string& line) {
    return trim(line).starts_with('#') || trim(line) == "---";
  });
}

bool can_be_taken_as_is(std::span<const Block> blocks, std::span<const Step> steps) {
  int commands = 0;
  int manifests = 0;
  for (const Step& step : steps) {
    if (step.kind == Step::Kind::Prose && is_only_comments(step.source)) continue;
    if (!step.repairs.empty() || (step.kind != Step::Kind::Command && step.kind != Step::Kind::Manifests))
      return false;
    if (step.kind == Step::Kind::Command) ++commands;
    if (step.kind == Step::Kind::Manifests) ++manifests;
  }
  const auto is_code = [](const Block& block) {
    return block.type == Block::Type::Command || block.type == Block::Type::Yaml;
  };
  const bool is_only_commands = manifests == 0 && commands == ranges::count_if(blocks, is_code);
  const bool is_one_kind = is_only_commands || (manifests == 1 && commands == 0);
  return is_one_kind && ranges::none_of(blocks, &Block::is_reworded);
}

}  // namespace

Plan plan_for(const Environment& environment, std::string_view text, bool keeps_cluster) {
  const std::vector<Block> blocks = read_blocks(text);
  const std::vector<Step> steps = Planner(environment, blocks).plan();
  // One line that is nothing else may be a name for the command being typed, or a slip for the shell to
  // answer.
  if (steps.size() == 1 && steps[0].kind == Step::Kind::Prose && !contains(trim(text), '\n'))
    return {{{Step::Kind::Command, steps[0].source, std::string(trim(blocks[0].text))}}, true};
  Plan plan{preparations(environment, blocks, steps, keeps_cluster), false};
  append(plan.steps, steps);
  plan.is_plain = can_be_taken_as_is(blocks, plan.steps);
  return plan;
}

}  // namespace berth::shell::paste
