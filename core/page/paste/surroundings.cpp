#include "page/paste/surroundings.hpp"

#include "advice/find_pod.hpp"
#include "base/lists.hpp"
#include "base/parsing/reader.hpp"
#include "cluster/machines/kubelets.hpp"
#include "page/paste/node_table.hpp"

namespace berth::shell::paste {
namespace {

/// Names in the order in which a text first uses them, without those that it makes itself.
class Names {
 public:
  void use(const std::string& name) {
    const bool is_valid =
        !name.empty() && name.size() <= 63 && !name.ends_with('-') && !name.starts_with('-') &&
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.") == std::string::npos;
    if (is_valid && known_.insert(name).second) missing_.push_back(name);
  }
  void provide(const std::string& name) {
    if (!known_.insert(name).second) std::erase(missing_, name);
  }
  const std::vector<std::string>& missing() const { return missing_; }

 private:
  std::set<std::string> known_;
  std::vector<std::string> missing_;
};

/// The nodes and namespaces that commands and manifests count on.
struct Needs {
  void note(const Invocation& invocation) {
    if (invocation.command == nullptr) return;
    const std::vector<std::string>& words = invocation.args.words;
    namespaces.use(invocation.args.text("namespace"));
    for (const Value& document : documents_in(invocation.document)) note(document);
    if (invocation.is("cluster new")) makes_cluster = true;
    if (words.empty()) return;
    if (invocation.is("kubectl create namespace")) namespaces.provide(words[0]);
    if (invocation.is("ssh")) nodes.use(split(words[0], "@").back());
    const bool takes_nodes = invocation.command->usage.starts_with("NODE...");
    const bool takes_type = invocation.command->name().starts_with("kubectl ") && is_node_type(words[0]);
    for (const std::string& word : std::span(words).subspan(takes_type ? 1 : 0)) {
      const std::vector<std::string> halves = split(word, "/");
      if (halves.size() == 2 && is_node_type(halves[0])) nodes.use(halves[1]);
      if (takes_nodes || takes_type) nodes.use(word);
      if (invocation.is("node add")) nodes.provide(word);
    }
  }

  void note(const Value& document) {
    const Value& metadata = document["metadata"];
    if (document["kind"].text() == "Node") return nodes.provide(metadata["name"].text());
    if (document["kind"].text() == "Namespace") return namespaces.provide(metadata["name"].text());
    namespaces.use(metadata["namespace"].text());
    const Value& spec =
        document["spec"].has("template") ? document["spec"]["template"]["spec"] : document["spec"];
    nodes.use(spec["nodeName"].text());
    nodes.use(spec["nodeSelector"][hostname_key].text());
    const Value& required =
        spec["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
    for (const Value& term : required["nodeSelectorTerms"].items()) {
      const Value& expression = term["matchExpressions"].item_with("key", hostname_key);
      if (expression["operator"].text() != "In") continue;
      for (const std::string& name : expression["values"].texts()) nodes.use(name);
    }
  }

  static bool is_node_type(std::string_view word) { return kind_called(word) == &info(Kind::Node); }
  static constexpr std::string_view hostname_key = "kubernetes.io/hostname";

  Names nodes;
  Names namespaces;
  bool makes_cluster = false;
};

Step namespaces_step(const std::vector<std::string>& names) {
  const auto create = [](const std::string& name) { return "kubectl create namespace " + name; };
  return {Step::Kind::Namespaces, "", join(map_to(names, create), "\n"), names};
}

}  // namespace

std::vector<Value> documents_in(std::string_view text) {
  std::vector<Value> documents;
  try {
    read_documents(text, [&](Value document) { documents.push_back(std::move(document)); });
  } catch (const Error&) {
    return documents;  // Applying the text tells the reader what is wrong.
  }
  return documents;
}

std::vector<Step> preparations(const Environment& environment, std::span<const Block> blocks,
                               std::span<const Step> steps, bool keeps_cluster) {
  Needs needs;
  for (const Step& step : steps) {
    for (const Invocation& invocation : invocations_in(step.command)) needs.note(invocation);
  }
  if (needs.makes_cluster) return {};

  const ObjectSet& objects = environment.cluster.objects();
  const NodeTable table = keeps_cluster ? NodeTable() : read_node_table(blocks);
  const std::vector<std::string> printed = map_to(table.nodes, &PrintedNode::name);
  // A machine outlives its Node, and the text may be about to bring that back.
  std::vector<std::string> present = environment.cluster.kubelets().machines();
  append(present, names_of(objects.list<Node>()));
  // The next paste from one tutorial must not undo the last.
  const bool replaces_cluster =
      !ranges::all_of(printed, [&](const std::string& name) { return contains(present, name); });

  std::vector<Step> found;
  if (replaces_cluster) {
    found.push_back(
        {Step::Kind::Cluster, table.source, "cluster new --empty\n" + commands_to_add(table.nodes), printed});
  }
  for (const std::string& name : present) {
    needs.nodes.provide(name);
    needs.nodes.provide(split(name, ".")[0]);
  }
  // A node that the author's table lacks is missing on purpose.
  if (printed.empty() && !needs.nodes.missing().empty()) {
    const std::vector<std::string>& names = needs.nodes.missing();
    found.push_back({Step::Kind::Nodes, "", commands_to_add(map_to(names, node_called)), names});
  }
  for (const ObjectPtr& each : objects.list(Kind::Namespace)) {
    const bool is_built_in = each->name == "default" || each->name.starts_with("kube-");
    if (is_built_in || !replaces_cluster) needs.namespaces.provide(each->name);
  }
  if (!needs.namespaces.missing().empty()) found.push_back(namespaces_step(needs.namespaces.missing()));
  return found;
}

}  // namespace berth::shell::paste
