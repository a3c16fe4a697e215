#include "page/inputs.hpp"

#include <fmt/core.h>

#include <optional>
#include <set>

#include "base/command_text.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "base/text.hpp"
#include "input/archive.hpp"
#include "input/input_reader.hpp"
#include "shell/language/words.hpp"
#include "shell/scenario.hpp"

namespace berth::page {
namespace {

/// More text than this is a cluster, since the history would have to hold it to apply it.
constexpr std::size_t most_applied_bytes = 1U << 20U;

/// The files in `given` if it is an archive, and else itself. Each is in UTF-8.
std::vector<TextFile> plain_files_in(const TextFile& given) {
  try {
    std::vector<TextFile> files =
        is_archive(given.text) ? unpack(given.name, given.text) : std::vector{given};
    for (TextFile& file : files) {
      std::string converted;
      const std::string_view text = as_utf8(file.text, converted);
      if (text.data() != file.text.data()) file.text = std::string(text);
    }
    return files;
  } catch (Error& error) {
    error.file = given.name;
    throw;
  }
}

/// Absent if they are too large to apply. A file that was found in an input may itself be gzipped.
std::optional<std::vector<TextFile>> as_small_texts(std::vector<TextFile> files) {
  std::size_t size = 0;
  for (TextFile& file : files) {
    if (file.is_found) {
      std::vector<TextFile> inner = plain_files_in(file);
      file.text = inner.empty() ? "" : std::move(inner.front().text);
    }
    size += file.text.size();
    if (size > most_applied_bytes) return std::nullopt;
  }
  return files;
}

/// The commands that write `files` and apply them. They overwrite none of the shell's files.
std::vector<std::string> commands_to_apply(const shell::Environment& environment, const std::string& name,
                                           const std::vector<TextFile>& files) {
  // To kubectl a comma parts two paths, and a dash starts a flag.
  const std::string own = (name.starts_with('-') ? "./" : "") + join(split(name, ","), "_");
  std::string root = own;
  for (int copy = 2; !environment.read(root).empty(); ++copy)
    root = fmt::format("opened-{}/{}", copy, shell::plain_path(own));

  std::vector<std::string> commands;
  for (const TextFile& file : files) {
    if (file.text.empty()) continue;
    const std::string path = root + file.name.substr(std::min(name.size(), file.name.size()));
    commands.push_back("cat > " + command_text({path}) + shell::here_document(file.text));
  }
  std::vector<std::string> apply{"kubectl", "apply", "-f", root};
  if (files.front().is_found) apply.emplace_back("-R");
  commands.push_back(command_text(apply));
  return commands;
}

/// Whether a cluster wrote each of the objects with these uids, and none of them is in this one.
bool is_part_of_dump(const std::set<std::string>& uids, const Cluster& cluster) {
  const auto is_among_them = [&](const ObjectPtr& object) { return uids.contains(object->uid); };
  return !uids.empty() && !uids.contains("") && ranges::none_of(cluster.objects().all(), is_among_them);
}

Value examine_texts(const shell::Environment& environment, const std::string& name,
                    const std::vector<TextFile>& files) {
  InputReader reader({.features = Features().with_every_gate()});
  std::vector<std::string> kinds;
  std::set<std::string> uids;
  try {
    reader.read(files, [&](const Document& document) {
      kinds.push_back(document.json["kind"].text());
      uids.insert(document.json["metadata"]["uid"].text());
    });
  } catch (const Error&) {
    // Loading or applying such an object says what is wrong with it.
    if (!reader.refused().is_map()) throw;
    kinds.push_back(reader.refused()["kind"].text());
  }
  if (kinds.empty()) return {{"holds", "nothing"}, {"notes", Value::array_of(reader.notes())}};
  if (contains(kinds, "Node")) return {{"holds", "cluster"}};
  const bool is_part = is_part_of_dump(uids, environment.cluster);
  if (is_part && kinds.size() > 1 && contains(kinds, "Pod")) return {{"holds", "cluster"}};
  return {{"holds", "manifests"},
          {"isPartOfDump", is_part},
          {"commands", Value::array_of(commands_to_apply(environment, name, files))}};
}

}  // namespace

std::vector<TextFile> files_of_folder(const Value& parts, std::string_view payload) {
  std::vector<TextFile> files;
  for (const Value& part : parts.items()) {
    const std::string_view bytes = payload.substr(0, static_cast<std::size_t>(part["size"].integer()));
    payload.remove_prefix(bytes.size());
    files.push_back({part["name"].text(), std::string(bytes), true});
  }
  sort_by(files, &TextFile::name);
  return files;
}

Value wanted_paths(const Value& paths) {
  std::vector<std::string> wanted = paths.texts();
  std::erase_if(wanted, [](const std::string& path) {
    return is_hidden(path) || !(path.ends_with('/') || may_hold_manifests(path));
  });
  return Value::array_of(wanted);
}

Value examine_input(const shell::Environment& environment, const Value& request, std::string_view payload) {
  const std::string& name = request["name"].text();
  if (request["isCut"].boolean()) {
    std::string converted;
    return {{"holds", is_scenario(as_utf8(payload, converted)) ? "scenario" : "cluster"}};
  }
  std::vector<TextFile> files = request.has("parts") ? files_of_folder(request["parts"], payload)
                                                     : plain_files_in({name, std::string(payload)});
  if (files.size() == 1 && !files.front().is_found && is_scenario(files.front().text))
    return {{"holds", "scenario"}, {"text", files.front().text}};
  const auto texts = as_small_texts(std::move(files));
  return texts ? examine_texts(environment, name, *texts) : Value{{"holds", "cluster"}};
}

}  // namespace berth::page
