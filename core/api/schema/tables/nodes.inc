R"table(
Node core
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 NodeSpec
  status 3 NodeStatus

NodeSpec core
  podCIDR 1 string
  podCIDRs 7 []string merge
  providerID 3 string
  unschedulable 4 bool
  taints 5 []Taint
  configSource 6 *NodeConfigSource
  externalID 2 string

Taint core
  key 1 string required always
  value 2 string
  effect 3 string required always enum=NoExecute,NoSchedule,PreferNoSchedule
  timeAdded 4 *time

NodeConfigSource core
  configMap 2 *ConfigMapNodeConfigSource

ConfigMapNodeConfigSource core
  namespace 1 string required always
  name 2 string required always
  uid 3 string
  resourceVersion 4 string
  kubeletConfigKey 5 string required always

NodeStatus core
  capacity 1 {}quantity
  allocatable 2 {}quantity
  phase 3 string enum=Pending,Running,Terminated
  conditions 4 []NodeCondition merge=type
  addresses 5 []NodeAddress merge=type
  daemonEndpoints 6 NodeDaemonEndpoints
  nodeInfo 7 NodeSystemInfo
  images 8 []ContainerImage
  volumesInUse 9 []string
  volumesAttached 10 []AttachedVolume
  config 11 *NodeConfigStatus
  runtimeHandlers 12 []NodeRuntimeHandler
  features 13 *NodeFeatures

NodeCondition core
  type 1 string required always
  status 2 string required always
  lastHeartbeatTime 3 time
  lastTransitionTime 4 time
  reason 5 string
  message 6 string

NodeAddress core
  type 1 string required always
  address 2 string required always

NodeDaemonEndpoints core
  kubeletEndpoint 1 DaemonEndpoint

DaemonEndpoint core
  Port 1 int32 required always

NodeSystemInfo core
  machineID 1 string required always
  systemUUID 2 string required always
  bootID 3 string required always
  kernelVersion 4 string required always
  osImage 5 string required always
  containerRuntimeVersion 6 string required always
  kubeletVersion 7 string required always
  kubeProxyVersion 8 string required always
  operatingSystem 9 string required always
  architecture 10 string required always
  swap 11 *NodeSwapStatus

NodeSwapStatus core
  capacity 1 *int64

ContainerImage core
  names 1 []string always
  sizeBytes 2 int64

AttachedVolume core
  name 1 string required always
  devicePath 2 string required always

NodeConfigStatus core
  assigned 1 *NodeConfigSource
  active 2 *NodeConfigSource
  lastKnownGood 3 *NodeConfigSource
  error 4 string

NodeRuntimeHandler core
  name 1 string always
  features 2 *NodeRuntimeHandlerFeatures

NodeRuntimeHandlerFeatures core
  recursiveReadOnlyMounts 1 *bool
  userNamespaces 2 *bool

NodeFeatures core
  supplementalGroupsPolicy 1 *bool

Lease coordination
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 LeaseSpec

LeaseSpec coordination
  holderIdentity 1 *string
  leaseDurationSeconds 2 *int32
  acquireTime 3 *micro-time
  renewTime 4 *micro-time
  leaseTransitions 5 *int32
  strategy 6 *string
  preferredHolder 7 *string
)table"
