R"table(
Affinity core
  nodeAffinity 1 *NodeAffinity
  podAffinity 2 *PodAffinity
  podAntiAffinity 3 *PodAntiAffinity

NodeAffinity core
  requiredDuringSchedulingIgnoredDuringExecution 1 *NodeSelector
  preferredDuringSchedulingIgnoredDuringExecution 2 []PreferredSchedulingTerm

NodeSelector core
  nodeSelectorTerms 1 []NodeSelectorTerm required always

NodeSelectorTerm core
  matchExpressions 1 []NodeSelectorRequirement
  matchFields 2 []NodeSelectorRequirement

NodeSelectorRequirement core
  key 1 string required always
  operator 2 string required always enum=DoesNotExist,Exists,Gt,In,Lt,NotIn
  values 3 []string

PreferredSchedulingTerm core
  weight 1 int32 required always
  preference 2 NodeSelectorTerm required

PodAffinity core
  requiredDuringSchedulingIgnoredDuringExecution 1 []PodAffinityTerm
  preferredDuringSchedulingIgnoredDuringExecution 2 []WeightedPodAffinityTerm

PodAffinityTerm core
  labelSelector 1 *LabelSelector
  namespaces 2 []string
  topologyKey 3 string required always
  namespaceSelector 4 *LabelSelector
  matchLabelKeys 5 []string
  mismatchLabelKeys 6 []string

WeightedPodAffinityTerm core
  weight 1 int32 required always
  podAffinityTerm 2 PodAffinityTerm required

PodAntiAffinity core
  requiredDuringSchedulingIgnoredDuringExecution 1 []PodAffinityTerm
  preferredDuringSchedulingIgnoredDuringExecution 2 []WeightedPodAffinityTerm

Toleration core
  key 1 string
  operator 2 string enum=Equal,Exists
  value 3 string
  effect 4 string enum=NoExecute,NoSchedule,PreferNoSchedule
  tolerationSeconds 5 *int64

TopologySpreadConstraint core
  maxSkew 1 int32 required always
  topologyKey 2 string required always
  whenUnsatisfiable 3 string required always enum=DoNotSchedule,ScheduleAnyway
  labelSelector 4 *LabelSelector
  minDomains 5 *int32
  nodeAffinityPolicy 6 *string enum=Honor,Ignore
  nodeTaintsPolicy 7 *string enum=Honor,Ignore
  matchLabelKeys 8 []string

Binding core
  +TypeMeta 0
  metadata 1 ObjectMeta
  target 2 ObjectReference required

PriorityClass scheduling
  +TypeMeta 0
  metadata 1 ObjectMeta
  value 2 int32 required always
  globalDefault 3 bool
  description 4 string
  preemptionPolicy 5 *string enum=Never,PreemptLowerPriority

RuntimeClass node
  +TypeMeta 0
  metadata 1 ObjectMeta
  handler 2 string required always
  overhead 3 *Overhead
  scheduling 4 *Scheduling

Overhead node
  podFixed 1 {}quantity

Scheduling node
  nodeSelector 1 {}string
  tolerations 2 []Toleration

PodDisruptionBudget policy
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 PodDisruptionBudgetSpec
  status 3 PodDisruptionBudgetStatus

PodDisruptionBudgetSpec policy
  minAvailable 1 *int-or-string
  selector 2 *LabelSelector replace
  maxUnavailable 3 *int-or-string
  unhealthyPodEvictionPolicy 4 *string enum=AlwaysAllow,IfHealthyBudget

PodDisruptionBudgetStatus policy
  observedGeneration 1 int64
  disruptedPods 2 {}time
  disruptionsAllowed 3 int32 required always
  currentHealthy 4 int32 required always
  desiredHealthy 5 int32 required always
  expectedPods 6 int32 required always
  conditions 7 []Condition merge=type

Condition meta
  type 1 string required always
  status 2 string required always
  observedGeneration 3 int64
  lastTransitionTime 4 time required
  reason 5 string required always
  message 6 string required always

Eviction policy
  +TypeMeta 0
  metadata 1 ObjectMeta
  deleteOptions 2 *DeleteOptions
)table"
