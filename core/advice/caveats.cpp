#include "advice/caveats.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "advice/gaps/background.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "node/admission.hpp"
#include "node/pod_plan.hpp"

namespace berth {
namespace {

std::vector<std::string> notes_on_replacements(std::span<const Ptr<Pod>> pods, const ObjectSet& objects) {
  using Owners = std::set<std::string>;
  std::map<std::string, Owners> heirs_by_precedent;
  Owners operators;
  for (const auto& pod : pods) {
    if (pod->owner && pod->annotations.has(pod_annotation::copy_of)) operators.insert(pod->owner_title());
    if (const Value& inherited = pod->annotation(pod_annotation::inherits); !inherited.empty())
      heirs_by_precedent[inherited.text()].insert(gaps::subject_of(*pod, objects));
  }
  const auto some = [](const Owners& owners) {
    return join_some(std::vector(owners.begin(), owners.end()), 3);
  };
  std::vector<std::string> notes = map_to(heirs_by_precedent, [&](const auto& each) {
    return tr("New pods are taken to be like the present ones, {}: {}.", each.first, some(each.second));
  });
  if (!operators.empty())
    notes.push_back(
        tr("Their operators are assumed to bring these pods back as copies: {}.", some(operators)));
  return notes;
}

}  // namespace

std::vector<std::string> caveats_about(std::span<const Ptr<Pod>> pods, const ObjectSet& objects) {
  std::vector<std::string> notes = notes_on_replacements(pods, objects);
  std::vector<std::string> claimants;
  for (const auto& pod : pods) {
    if (!pod->claims.empty() && objects.count(Kind::PersistentVolumeClaim) == 0)
      claimants.push_back(pod->id());
  }
  if (!claimants.empty()) {
    notes.push_back(
        tr("The files hold no PersistentVolumeClaim. If the cluster has some, add "
           "pvc,pv,storageclass to the dump: {}.",
           join_some(claimants, 3)));
  }
  constexpr std::int64_t searched_whole = 100;
  if (objects.count(Kind::Node) > searched_whole) {
    notes.emplace_back(tr(
        "Berth considered every node. Above 100 nodes kube-scheduler looks at only a sample, so it may pick "
        "another node that fits."));
  }
  return notes;
}

std::vector<std::string> notes_on_misplaced_pods(const Loaded& files, const Store& store) {
  constexpr std::size_t most = 5;
  std::vector<std::string> notes;
  std::int64_t untold = 0;
  // Those with a status of their own are there for certain. The others join in the files' order.
  std::map<std::string, std::vector<Ptr<Pod>>> admitted;
  for (std::size_t at = 0; at < files.order.size(); ++at) {
    if (files.order[at]->kind != Kind::Pod || files.origins[at].had_status) continue;
    const auto pod = store.objects().find<Pod>(files.order[at]->ns, files.order[at]->name);
    if (!pod || as<Pod>(files.order[at])->node_name.empty()) continue;
    const auto [neighbours, is_first] = admitted.try_emplace(pod->node_name);
    if (is_first) {
      neighbours->second = store.pods_on(pod->node_name);
      std::erase_if(neighbours->second, [&](const Ptr<Pod>& other) {
        return !files.origin(*other) || !files.origin(*other)->had_status;
      });
    }
    const auto node = store.objects().find<Node>("", pod->node_name);
    const auto rejection = node ? rejection_of(*pod, *node, neighbours->second) : std::nullopt;
    if (node && !rejection) {
      neighbours->second.push_back(pod);
    } else if (notes.size() == most) {
      ++untold;
    } else if (rejection) {
      notes.push_back(fmt::format("{}: {} is counted as running on {}, but that node would refuse it ({}).",
                                  files.place(*pod), pod->id(), node->name, rejection->reason));
    } else {
      notes.push_back(
          fmt::format("{}: {} names the node {}, which is not in the files, so it would never start.",
                      files.place(*pod), pod->id(), pod->node_name));
    }
  }
  if (untold > 0) notes.push_back(fmt::format("The same goes for {} more.", count_of(untold, "pod")));
  return notes;
}

}  // namespace berth
