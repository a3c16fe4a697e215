R"table(
Affinity core | Rules that draw a pod to some nodes and keep it from others.
  nodeAffinity 1 *NodeAffinity | Choose by the node's own labels.
  podAffinity 2 *PodAffinity | Go where certain pods already are.
  podAntiAffinity 3 *PodAntiAffinity | Stay away from certain pods.

NodeAffinity core | Rules on the labels of a pod's node. A pod stays put if they change later.
  requiredDuringSchedulingIgnoredDuringExecution 1 *NodeSelector | Filters: the pod stays Pending until a node matches.
  preferredDuringSchedulingIgnoredDuringExecution 2 []PreferredSchedulingTerm | Scores: a node earns the weight of each term that it matches. Other scores can outvote this.

NodeSelector core | A set of nodes, as alternatives.
  nodeSelectorTerms 1 []NodeSelectorTerm required always | One matching term is enough.

NodeSelectorTerm core | Tests that must all pass. A term with none matches no node.
  matchExpressions 1 []NodeSelectorRequirement | Tests of the node's labels.
  matchFields 2 []NodeSelectorRequirement | Tests of metadata.name, the only field on offer.

NodeSelectorRequirement core | One test of a node.
  key 1 string required always | The label or field to look at.
  operator 2 string required always enum=DoesNotExist,Exists,Gt,In,Lt,NotIn | How to compare. NotIn passes where the label is absent; Gt and Lt compare whole numbers.
  values 3 []string | At least one for In and NotIn, one quoted number for Gt and Lt, and none otherwise.

PreferredSchedulingTerm core | A wish for certain nodes, and how much it matters.
  weight 1 int32 required always | 1 to 100. Only its size beside the pod's other weights matters.
  preference 2 NodeSelectorTerm required | The nodes that earn the weight.

PodAffinity core | Rules that put a pod in the same node, zone or other domain as certain pods.
  requiredDuringSchedulingIgnoredDuringExecution 1 []PodAffinityTerm | Filters: the domain needs a pod that matches every term. The first of a group that matches itself is let in.
  preferredDuringSchedulingIgnoredDuringExecution 2 []WeightedPodAffinityTerm | Scores: a node gains the weight for each matching pod in its domain.

PodAffinityTerm core | Which pods count, and how near is near.
  labelSelector 1 *LabelSelector | The pods that count. Unset picks none; {} picks all.
  namespaces 2 []string | Where to look. With this and namespaceSelector unset, only the pod's own.
  topologyKey 3 string required always | A node label. Nodes with one value of it form a domain, such as a zone.
  namespaceSelector 4 *LabelSelector | More namespaces to look in, by label. {} means all.
  matchLabelKeys 5 []string | Count only pods that share this pod's values of these labels.
  mismatchLabelKeys 6 []string | Count only pods that lack this pod's values of these labels.

WeightedPodAffinityTerm core | A wish about neighbours, and how much it matters.
  weight 1 int32 required always | 1 to 100, counted once for each matching pod.
  podAffinityTerm 2 PodAffinityTerm required | The neighbours in question.

PodAntiAffinity core | Rules that keep a pod out of the node, zone or other domain of certain pods.
  requiredDuringSchedulingIgnoredDuringExecution 1 []PodAffinityTerm | Filters: one matching pod rules out its whole domain. Once placed, this pod keeps those out in turn.
  preferredDuringSchedulingIgnoredDuringExecution 2 []WeightedPodAffinityTerm | Scores: a node loses the weight for each matching pod in its domain.

Toleration core | Lets a pod past a taint. It does not draw the pod to the tainted node.
  key 1 string | The taint's key. Leave it out, with Exists, to cover every key.
  operator 2 string enum=Equal,Exists | Equal, the default, compares the value too. Exists takes any value.
  value 3 string | The taint's value, for Equal.
  effect 4 string enum=NoExecute,NoSchedule,PreferNoSchedule | The one effect to cover. Unset covers all three.
  tolerationSeconds 5 *int64 | With NoExecute, how long the pod may stay once the taint appears. Unset is no limit.

TopologySpreadConstraint core | Keeps a group of pods even across nodes, zones or other domains. It moves no running pod.
  maxSkew 1 int32 required always | How many more of the group a domain may hold than the emptiest does, counting this pod.
  topologyKey 2 string required always | The node label whose values are the domains.
  whenUnsatisfiable 3 string required always enum=DoNotSchedule,ScheduleAnyway | DoNotSchedule filters; ScheduleAnyway only scores.
  labelSelector 4 *LabelSelector | The group, within this namespace. It should match this pod too.
  minDomains 5 *int32 | With fewer domains than this, the emptiest is taken to hold 0.
  nodeAffinityPolicy 6 *string enum=Honor,Ignore | Honor, the default, counts only nodes that pass this pod's nodeSelector and node affinity.
  nodeTaintsPolicy 7 *string enum=Honor,Ignore | Ignore, the default, counts nodes even where a taint keeps this pod off.
  matchLabelKeys 8 []string | Narrows the group to pods with this pod's values of these labels, such as pod-template-hash.

Binding core | A scheduler's decision, which sets a pod's nodeName.
  +TypeMeta 0
  metadata 1 ObjectMeta | Names the pod.
  target 2 ObjectReference required | The node.

PriorityClass scheduling | A named priority. Higher pods are tried first, and may push lower ones out.
  +TypeMeta 0
  metadata 1 ObjectMeta | Name, labels and other bookkeeping.
  value 2 int32 required always | The priority, at most 1000000000 outside the system's own classes.
  globalDefault 3 bool | Give this class to new pods that name none.
  description 4 string | A note for people.
  preemptionPolicy 5 *string enum=Never,PreemptLowerPriority | With Never, its pods go ahead in the queue but push nobody out.

RuntimeClass node | A way to run containers, such as a sandbox, with its cost and its nodes.
  +TypeMeta 0
  metadata 1 ObjectMeta | Name, labels and other bookkeeping.
  handler 2 string required always | What the node's container runtime calls it.
  overhead 3 *Overhead | What the runtime itself uses for each pod.
  scheduling 4 *Scheduling | Steers its pods to nodes that have the runtime.

Overhead node | The cost of a runtime.
  podFixed 1 {}quantity | Added to each pod's requests when finding it room.

Scheduling node | What a RuntimeClass adds to its pods when they are created.
  nodeSelector 1 {}string | Joined to the pod's own. A clash refuses the pod.
  tolerations 2 []Toleration | Joined to the pod's own.

PodDisruptionBudget policy | Limits how many of a group of pods may be evicted at once. It cannot stop a deletion or a failure.
  +TypeMeta 0
  metadata 1 ObjectMeta | Name, labels and other bookkeeping.
  spec 2 PodDisruptionBudgetSpec | What you ask for.
  status 3 PodDisruptionBudgetStatus | What the cluster last saw. Controllers write it.

PodDisruptionBudgetSpec policy | A group of pods and its limit. Set minAvailable or maxUnavailable, not both.
  minAvailable 1 *int-or-string | How many must stay ready: a count, or a percentage rounded up. All of them blocks every drain.
  selector 2 *LabelSelector replace | The pods that it guards. {} is the whole namespace; unset is none.
  maxUnavailable 3 *int-or-string | How many may be down: a count, or a percentage rounded up. 0 blocks every drain.
  unhealthyPodEvictionPolicy 4 *string enum=AlwaysAllow,IfHealthyBudget | AlwaysAllow lets an unready pod go even while the budget is not met.

PodDisruptionBudgetStatus policy | The sums behind a budget.
  observedGeneration 1 int64 | The metadata.generation that this was worked out from.
  disruptedPods 2 {}time | Evictions granted whose pods have not yet been seen to go.
  disruptionsAllowed 3 int32 required always | How many evictions would be granted now.
  currentHealthy 4 int32 required always | Guarded pods that are ready.
  desiredHealthy 5 int32 required always | How many have to stay ready.
  expectedPods 6 int32 required always | How many there should be in all.
  conditions 7 []Condition merge=type | Named facts that are each True, False or Unknown.

Condition meta | One named fact, and since when it has held.
  type 1 string required always | Which fact this is.
  status 2 string required always | True, False or Unknown.
  observedGeneration 3 int64 | The metadata.generation that this was worked out from.
  lastTransitionTime 4 time required | When the status last flipped.
  reason 5 string required always | Why, as one CamelCase word for programs.
  message 6 string required always | Why, as a sentence for people.

Eviction policy | Asks to delete a pod, if its disruption budget can spare it.
  +TypeMeta 0
  metadata 1 ObjectMeta | Names the pod.
  deleteOptions 2 *DeleteOptions | How to delete it, if granted.
)table"
