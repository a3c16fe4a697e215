R"table(
PersistentVolumeClaim core | Asks for storage that outlives a pod. The volume that it gets can tie the pod to a zone or node.
  +TypeMeta 0
  metadata 1 ObjectMeta | Name, labels and other bookkeeping.
  spec 2 PersistentVolumeClaimSpec | What you ask for.
  status 3 PersistentVolumeClaimStatus | What the cluster last saw. Controllers write it.

PersistentVolumeClaimSpec core | The storage that is wanted.
  accessModes 1 []string enum=ReadOnlyMany,ReadWriteMany,ReadWriteOnce,ReadWriteOncePod | How many nodes or pods may use it at once, and whether they may write.
  selector 4 *LabelSelector | Only volumes with these labels will do.
  resources 2 VolumeResourceRequirements | How much.
  volumeName 3 string | The volume that it is bound to, or must be.
  storageClassName 5 *string | The class to draw from. Unset takes the default class; "" takes none.
  volumeMode 6 *string enum=Block,Filesystem | A mounted filesystem or a raw device.
  dataSource 7 *TypedLocalObjectReference | A snapshot or claim to start as a copy of.
  dataSourceRef 8 *TypedObjectReference | Like dataSource, for any kind of source.
  volumeAttributesClassName 9 *string | The class of tunable settings, such as IOPS, to apply.

VolumeResourceRequirements core | The size of a claim.
  limits 1 {}quantity | An upper size, which few drivers read.
  requests 2 {}quantity | The least that will do, such as storage: 10Gi.

TypedLocalObjectReference core | Points at an object of any kind in the same namespace.
  apiGroup 1 *string | Its group. Unset is the core group.
  kind 2 string required always | Its kind.
  name 3 string required always | Its name.

TypedObjectReference core | Points at an object of any kind.
  apiGroup 1 *string | Its group. Unset is the core group.
  kind 2 string required always | Its kind.
  name 3 string required always | Its name.
  namespace 4 *string | Its namespace, if not this one.

PersistentVolumeClaimStatus core | What a claim has got.
  phase 1 string enum=Bound,Lost,Pending | Pending until it has a volume, then Bound. Lost if that volume goes.
  accessModes 2 []string enum=ReadOnlyMany,ReadWriteMany,ReadWriteOnce,ReadWriteOncePod | How many nodes or pods may use it at once, and whether they may write.
  capacity 3 {}quantity | The size of its volume.
  conditions 4 []PersistentVolumeClaimCondition merge=type | Named facts that are each True, False or Unknown.
  allocatedResources 5 {}quantity | The size granted, which leads capacity during a resize.
  allocatedResourceStatuses 7 {}string | How far a resize has got.
  currentVolumeAttributesClassName 8 *string | The class of settings now in force.
  modifyVolumeStatus 9 *ModifyVolumeStatus | How far a change of settings has got.

PersistentVolumeClaimCondition core | One named fact, and since when it has held.
  type 1 string required always | Which fact this is.
  status 2 string required always | True, False or Unknown.
  lastProbeTime 3 time | When this was last checked.
  lastTransitionTime 4 time | When the status last flipped.
  reason 5 string | Why, as one CamelCase word for programs.
  message 6 string | Why, as a sentence for people.

ModifyVolumeStatus core | A change of a volume's settings.
  targetVolumeAttributesClassName 1 string | The class that it is moving to.
  status 2 string required always enum=InProgress,Infeasible,Pending | How far it has got.

StorageClass storage | A recipe for volumes, which also says when and where they are made.
  +TypeMeta 0
  metadata 1 ObjectMeta | Name, labels and other bookkeeping.
  provisioner 2 string required always | The driver that makes them. With kubernetes.io/no-provisioner, they are made by hand.
  parameters 3 {}string | Handed to the driver as they are.
  reclaimPolicy 4 *string enum=Delete,Recycle,Retain | What happens to a volume once its claim goes. Delete if unset.
  mountOptions 5 []string | Flags for mount, such as noatime.
  allowVolumeExpansion 6 *bool | Lets claims grow.
  volumeBindingMode 7 *string enum=Immediate,WaitForFirstConsumer | Immediate picks a volume first, and the pod must follow. WaitForFirstConsumer picks the node first.
  allowedTopologies 8 []TopologySelectorTerm | Where volumes can be made. One matching term is enough.

TopologySelectorTerm core | A set of nodes, by label.
  matchLabelExpressions 1 []TopologySelectorLabelRequirement | Tests that must all pass.

TopologySelectorLabelRequirement core | One test of a node's label.
  key 1 string required always | The label, such as topology.kubernetes.io/zone.
  values 2 []string required always | Any of these will do.

CSINode storage | The storage drivers of the node with the same name.
  +TypeMeta 0
  metadata 1 ObjectMeta | Name, labels and other bookkeeping.
  spec 2 CSINodeSpec required | What the kubelet has registered.

CSINodeSpec storage | A node's storage drivers.
  drivers 1 []CSINodeDriver required always merge=name | One entry for each.

CSINodeDriver storage | One storage driver on one node.
  name 1 string required always | As volumes spell it.
  nodeID 2 string required always | What the driver calls this node.
  topologyKeys 3 []string always | The node labels that the driver places volumes by.
  allocatable 4 *VolumeNodeResources | Its limit on this node.

VolumeNodeResources storage | How many volumes a node can take.
  count 1 *int32 | A pod that would attach more than this does not fit. Unset is no limit.
)table"
