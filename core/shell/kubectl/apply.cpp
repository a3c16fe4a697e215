#include "api/patching/apply.hpp"

#include "base/parsing/reader.hpp"
#include "cluster/dumps/intake.hpp"
#include "shell/kubectl/deletion.hpp"
#include "shell/kubectl/manifests.hpp"
#include "shell/language/words.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

struct Outcome {
  Value object;
  std::string_view word;
};

using Write = Outcome (*)(Call&, const Client&, const Manifest&);

std::string when(std::string_view doing, const Manifest& manifest) {
  return fmt::format("error when {} \"{}\"", doing, manifest.file);
}

ObjectPtr live_version(const Call& call, const Manifest& manifest) {
  return call.cluster().objects().find(manifest.kind, manifest.ns(), manifest.name());
}

/// Notes a pod that the file could be used for, were it deleted first.
Response noting_replacement(Call& call, const Object& live, Response response) {
  if (!needs_new_pod(live, response)) return response;
  if (!call.replacement) call.replacement = PodReplacement{.pods = {}, .command = "", .repeats_line = true};
  call.replacement->pods.push_back(live.name);
  const std::string place = live.ns == call.environment.ns ? "" : " -n " + live.ns;
  std::string& command = call.replacement->command;
  command += fmt::format("{}kubectl delete pod {}{}", command.empty() ? "" : " && ", live.name, place);
  return response;
}

Outcome create_one(Call& call, const Client& client, const Manifest& manifest) {
  const bool records = call.args.on("save-config") || call.name == "kubectl apply";
  Value json = records ? with_last_applied(manifest.json) : manifest.json;
  json.edit("metadata").erase("resourceVersion");
  return {accepted(client.create(manifest.kind, json), when("creating", manifest)), "created"};
}

Outcome apply_one(Call& call, const Client& client, const Manifest& manifest) {
  if (manifest.name().empty() && manifest.json["metadata"].has("generateName")) {
    throw Error(fmt::format("from {}: cannot use generate name with apply",
                            manifest.json["metadata"]["generateName"].text()));
  }
  const ObjectPtr live = live_version(call, manifest);
  if (!live) return create_one(call, client, manifest);
  const Value& record = live->annotation(last_applied_annotation);
  if (record.empty()) {
    call.warn(
        "Warning: resource {}/{} is missing the {} annotation which is required by kubectl apply. kubectl "
        "apply "
        "should only be used on resources created declaratively by either kubectl create --save-config or "
        "kubectl apply. The missing annotation will be patched automatically.",
        info(live->kind).plural, live->name, last_applied_annotation);
  }
  const Value changes = changes_to_apply(*live, manifest.json);
  // Deliberately, as in kubectl: a dry run in the client never says "unchanged".
  if (changes.empty() && call.args.text("dry-run") != "client") return {live->json, "unchanged"};
  return {accepted(noting_replacement(call, *live, client.patch(*live, changes, patch_type_for(live->kind))),
                   when("patching", manifest)),
          "configured"};
}

Outcome replace_one(Call& call, const Client& client, const Manifest& manifest) {
  const ObjectPtr live = live_version(call, manifest);
  if (call.args.on("force")) {
    if (live) delete_objects(call, {live}, false);
    return {create_one(call, client, manifest).object, "replaced"};
  }
  if (!live)
    accepted(fetch(call, {manifest.kind, manifest.ns(), manifest.name()}), when("replacing", manifest));
  Response response = client.replace(*live, manifest.json);
  if (needs_new_pod(*live, response) && !call.input.empty()) {
    call.replacement =
        PodReplacement{{live->name}, "kubectl replace --force -f -" + here_document(call.input)};
  } else if (needs_new_pod(*live, response)) {
    call.replacement =
        PodReplacement{{live->name}, "kubectl replace --force -f " + quoted_word(manifest.file)};
  }
  if (call.replacement && call.args.has("namespace"))
    call.replacement->command.insert(call.name.size(), " -n " + live->ns);
  return {accepted(std::move(response), when("replacing", manifest)), "replaced"};
}

/// Unlike kubectl, it writes all of the objects or none.
void write_all(Call& call, Write write) {
  Client client(call);
  Cluster before = call.cluster();
  const std::vector<Manifest> manifests = read_manifests(call);
  std::optional<Challenge> challenge_before = call.environment.challenge;
  std::vector<Outcome> outcomes;
  for (const Manifest& manifest : manifests) {
    try {
      if (define_if_missing(call.cluster().api(), manifest.kind)) {
        call.warn(
            "berth: inferred a definition for {}. A real cluster needs its CustomResourceDefinition first",
            info(manifest.kind).qualified_plural());
      }
      outcomes.push_back(write(call, client, manifest));
    } catch (const Error& error) {
      call.fail(error);
    }
  }
  if (call.status != 0) {
    call.cluster() = std::move(before);
    call.environment.challenge = std::move(challenge_before);
    if (!outcomes.empty()) call.warn("berth: nothing was changed, since a file is taken whole or not at all");
    return;
  }
  // A dry run leaves no inferred definition behind.
  if (client.is_dry_run()) call.cluster() = std::move(before);
  for (const Outcome& outcome : outcomes) client.report(outcome.object, outcome.word);
}

void refuse_words(const Call& call) {
  if (!call.args.words.empty())
    throw call.misuse(fmt::format("Unexpected args: [{}]", join(call.args.words, " ")));
}

}  // namespace

void verbs::apply(Call& call) {
  refuse_words(call);
  write_all(call, apply_one);
}

void verbs::create(Call& call) {
  refuse_words(call);
  write_all(call, create_one);
}

void verbs::replace(Call& call) {
  refuse_words(call);
  write_all(call, replace_one);
}

}  // namespace berth::shell
