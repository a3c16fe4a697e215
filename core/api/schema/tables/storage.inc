R"table(
PersistentVolumeClaim core
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 PersistentVolumeClaimSpec
  status 3 PersistentVolumeClaimStatus

PersistentVolumeClaimSpec core
  accessModes 1 []string enum=ReadOnlyMany,ReadWriteMany,ReadWriteOnce,ReadWriteOncePod
  selector 4 *LabelSelector
  resources 2 VolumeResourceRequirements
  volumeName 3 string
  storageClassName 5 *string
  volumeMode 6 *string enum=Block,Filesystem
  dataSource 7 *TypedLocalObjectReference
  dataSourceRef 8 *TypedObjectReference
  volumeAttributesClassName 9 *string

VolumeResourceRequirements core
  limits 1 {}quantity
  requests 2 {}quantity

TypedLocalObjectReference core
  apiGroup 1 *string
  kind 2 string required always
  name 3 string required always

TypedObjectReference core
  apiGroup 1 *string
  kind 2 string required always
  name 3 string required always
  namespace 4 *string

PersistentVolumeClaimStatus core
  phase 1 string enum=Bound,Lost,Pending
  accessModes 2 []string enum=ReadOnlyMany,ReadWriteMany,ReadWriteOnce,ReadWriteOncePod
  capacity 3 {}quantity
  conditions 4 []PersistentVolumeClaimCondition merge=type
  allocatedResources 5 {}quantity
  allocatedResourceStatuses 7 {}string
  currentVolumeAttributesClassName 8 *string
  modifyVolumeStatus 9 *ModifyVolumeStatus

PersistentVolumeClaimCondition core
  type 1 string required always
  status 2 string required always
  lastProbeTime 3 time
  lastTransitionTime 4 time
  reason 5 string
  message 6 string

ModifyVolumeStatus core
  targetVolumeAttributesClassName 1 string
  status 2 string required always enum=InProgress,Infeasible,Pending

StorageClass storage
  +TypeMeta 0
  metadata 1 ObjectMeta
  provisioner 2 string required always
  parameters 3 {}string
  reclaimPolicy 4 *string enum=Delete,Recycle,Retain
  mountOptions 5 []string
  allowVolumeExpansion 6 *bool
  volumeBindingMode 7 *string enum=Immediate,WaitForFirstConsumer
  allowedTopologies 8 []TopologySelectorTerm

TopologySelectorTerm core
  matchLabelExpressions 1 []TopologySelectorLabelRequirement

TopologySelectorLabelRequirement core
  key 1 string required always
  values 2 []string required always

CSINode storage
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 CSINodeSpec required

CSINodeSpec storage
  drivers 1 []CSINodeDriver required always merge=name

CSINodeDriver storage
  name 1 string required always
  nodeID 2 string required always
  topologyKeys 3 []string always
  allocatable 4 *VolumeNodeResources

VolumeNodeResources storage
  count 1 *int32
)table"
