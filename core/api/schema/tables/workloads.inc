R"table(
Deployment apps
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 DeploymentSpec
  status 3 DeploymentStatus

DeploymentSpec apps
  replicas 1 *int32
  selector 2 *LabelSelector required
  template 3 PodTemplateSpec required
  strategy 4 DeploymentStrategy retainKeys
  minReadySeconds 5 int32
  revisionHistoryLimit 6 *int32
  paused 7 bool
  progressDeadlineSeconds 9 *int32

DeploymentStrategy apps
  type 1 string enum=Recreate,RollingUpdate
  rollingUpdate 2 *RollingUpdateDeployment

RollingUpdateDeployment apps
  maxUnavailable 1 *int-or-string
  maxSurge 2 *int-or-string

DeploymentStatus apps
  observedGeneration 1 int64
  replicas 2 int32
  updatedReplicas 3 int32
  readyReplicas 7 int32
  availableReplicas 4 int32
  unavailableReplicas 5 int32
  terminatingReplicas 9 *int32
  conditions 6 []DeploymentCondition merge=type
  collisionCount 8 *int32

DeploymentCondition apps
  type 1 string required always
  status 2 string required always
  lastUpdateTime 6 time
  lastTransitionTime 7 time
  reason 4 string
  message 5 string

ReplicaSet apps
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 ReplicaSetSpec
  status 3 ReplicaSetStatus

ReplicaSetSpec apps
  replicas 1 *int32
  minReadySeconds 4 int32
  selector 2 *LabelSelector required
  template 3 PodTemplateSpec

ReplicaSetStatus apps
  replicas 1 int32 required always
  fullyLabeledReplicas 2 int32
  readyReplicas 4 int32
  availableReplicas 5 int32
  terminatingReplicas 7 *int32
  observedGeneration 3 int64
  conditions 6 []ReplicaSetCondition merge=type

ReplicaSetCondition apps
  type 1 string required always
  status 2 string required always
  lastTransitionTime 3 time
  reason 4 string
  message 5 string

StatefulSet apps
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 StatefulSetSpec
  status 3 StatefulSetStatus

StatefulSetSpec apps
  replicas 1 *int32
  selector 2 *LabelSelector required
  template 3 PodTemplateSpec required
  volumeClaimTemplates 4 []PersistentVolumeClaim
  serviceName 5 string always
  podManagementPolicy 6 string enum=OrderedReady,Parallel
  updateStrategy 7 StatefulSetUpdateStrategy
  revisionHistoryLimit 8 *int32
  minReadySeconds 9 int32
  persistentVolumeClaimRetentionPolicy 10 *StatefulSetPersistentVolumeClaimRetentionPolicy
  ordinals 11 *StatefulSetOrdinals

StatefulSetUpdateStrategy apps
  type 1 string enum=OnDelete,RollingUpdate
  rollingUpdate 2 *RollingUpdateStatefulSetStrategy

RollingUpdateStatefulSetStrategy apps
  partition 1 *int32
  maxUnavailable 2 *int-or-string

StatefulSetPersistentVolumeClaimRetentionPolicy apps
  whenDeleted 1 string
  whenScaled 2 string

StatefulSetOrdinals apps
  start 1 int32 always

StatefulSetStatus apps
  observedGeneration 1 int64
  replicas 2 int32 required always
  readyReplicas 3 int32
  currentReplicas 4 int32
  updatedReplicas 5 int32
  currentRevision 6 string
  updateRevision 7 string
  collisionCount 9 *int32
  conditions 10 []StatefulSetCondition merge=type
  availableReplicas 11 int32 always

StatefulSetCondition apps
  type 1 string required always
  status 2 string required always
  lastTransitionTime 3 time
  reason 4 string
  message 5 string

DaemonSet apps
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 DaemonSetSpec
  status 3 DaemonSetStatus

DaemonSetSpec apps
  selector 1 *LabelSelector required
  template 2 PodTemplateSpec required
  updateStrategy 3 DaemonSetUpdateStrategy
  minReadySeconds 4 int32
  revisionHistoryLimit 6 *int32

DaemonSetUpdateStrategy apps
  type 1 string enum=OnDelete,RollingUpdate
  rollingUpdate 2 *RollingUpdateDaemonSet

RollingUpdateDaemonSet apps
  maxUnavailable 1 *int-or-string
  maxSurge 2 *int-or-string

DaemonSetStatus apps
  currentNumberScheduled 1 int32 required always
  numberMisscheduled 2 int32 required always
  desiredNumberScheduled 3 int32 required always
  numberReady 4 int32 required always
  observedGeneration 5 int64
  updatedNumberScheduled 6 int32
  numberAvailable 7 int32
  numberUnavailable 8 int32
  collisionCount 9 *int32
  conditions 10 []DaemonSetCondition merge=type

DaemonSetCondition apps
  type 1 string required always
  status 2 string required always
  lastTransitionTime 3 time
  reason 4 string
  message 5 string

ControllerRevision apps
  +TypeMeta 0
  metadata 1 ObjectMeta
  data 2 free-form
  revision 3 int64 required always

ReplicationController core
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 ReplicationControllerSpec
  status 3 ReplicationControllerStatus

ReplicationControllerSpec core
  replicas 1 *int32
  minReadySeconds 4 int32
  selector 2 {}string
  template 3 *PodTemplateSpec

ReplicationControllerStatus core
  replicas 1 int32 required always
  fullyLabeledReplicas 2 int32
  readyReplicas 4 int32
  availableReplicas 5 int32
  observedGeneration 3 int64
  conditions 6 []ReplicationControllerCondition merge=type

ReplicationControllerCondition core
  type 1 string required always
  status 2 string required always
  lastTransitionTime 3 time
  reason 4 string
  message 5 string

Scale autoscaling
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 ScaleSpec
  status 3 ScaleStatus

ScaleSpec autoscaling
  replicas 1 int32

ScaleStatus autoscaling
  replicas 1 int32 required always
  selector 2 string
)table"
