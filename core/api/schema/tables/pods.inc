R"table(
Pod core
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 PodSpec
  status 3 PodStatus

PodSpec core
  volumes 1 []Volume merge=name retainKeys
  initContainers 20 []Container merge=name
  containers 2 []Container required always merge=name
  ephemeralContainers 34 []EphemeralContainer merge=name
  restartPolicy 3 string enum=Always,Never,OnFailure
  terminationGracePeriodSeconds 4 *int64
  activeDeadlineSeconds 5 *int64
  dnsPolicy 6 string enum=ClusterFirst,ClusterFirstWithHostNet,Default,None
  nodeSelector 7 {}string
  serviceAccountName 8 string
  serviceAccount 9 string
  automountServiceAccountToken 21 *bool
  nodeName 10 string
  hostNetwork 11 bool
  hostPID 12 bool
  hostIPC 13 bool
  shareProcessNamespace 27 *bool
  securityContext 14 *PodSecurityContext
  imagePullSecrets 15 []LocalObjectReference merge=name
  hostname 16 string
  subdomain 17 string
  affinity 18 *Affinity
  schedulerName 19 string
  tolerations 22 []Toleration
  hostAliases 23 []HostAlias merge=ip
  priorityClassName 24 string
  priority 25 *int32
  dnsConfig 26 *PodDNSConfig
  readinessGates 28 []PodReadinessGate
  runtimeClassName 29 *string
  enableServiceLinks 30 *bool
  preemptionPolicy 31 *string enum=Never,PreemptLowerPriority
  overhead 32 {}quantity
  topologySpreadConstraints 33 []TopologySpreadConstraint merge=topologyKey
  setHostnameAsFQDN 35 *bool
  os 36 *PodOS
  hostUsers 37 *bool
  schedulingGates 38 []PodSchedulingGate merge=name
  resourceClaims 39 []PodResourceClaim merge=name retainKeys
  resources 40 *ResourceRequirements
  hostnameOverride 41 *string

PodSecurityContext core
  seLinuxOptions 1 *SELinuxOptions
  windowsOptions 8 *WindowsSecurityContextOptions
  runAsUser 2 *int64
  runAsGroup 6 *int64
  runAsNonRoot 3 *bool
  supplementalGroups 4 []int64
  supplementalGroupsPolicy 12 *string enum=Merge,Strict
  fsGroup 5 *int64
  sysctls 7 []Sysctl
  fsGroupChangePolicy 9 *string enum=Always,OnRootMismatch
  seccompProfile 10 *SeccompProfile
  appArmorProfile 11 *AppArmorProfile
  seLinuxChangePolicy 13 *string

Sysctl core
  name 1 string required always
  value 2 string required always

HostAlias core
  ip 1 string required always
  hostnames 2 []string

PodDNSConfig core
  nameservers 1 []string
  searches 2 []string
  options 3 []PodDNSConfigOption

PodDNSConfigOption core
  name 1 string
  value 2 *string

PodReadinessGate core
  conditionType 1 string required always

PodOS core
  name 1 string required always

PodSchedulingGate core
  name 1 string required always

PodResourceClaim core
  name 1 string required always
  resourceClaimName 3 *string
  resourceClaimTemplateName 4 *string

PodStatus core
  observedGeneration 17 int64
  phase 1 string enum=Failed,Pending,Running,Succeeded,Unknown
  conditions 2 []PodCondition merge=type
  message 3 string
  reason 4 string
  nominatedNodeName 11 string
  hostIP 5 string
  hostIPs 16 []HostIP merge=ip
  podIP 6 string
  podIPs 12 []PodIP merge=ip
  startTime 7 *time
  initContainerStatuses 10 []ContainerStatus
  containerStatuses 8 []ContainerStatus
  qosClass 9 string enum=BestEffort,Burstable,Guaranteed
  ephemeralContainerStatuses 13 []ContainerStatus
  resize 14 string
  resourceClaimStatuses 15 []PodResourceClaimStatus merge=name retainKeys
  extendedResourceClaimStatus 18 *PodExtendedResourceClaimStatus

PodCondition core
  type 1 string required always
  observedGeneration 7 int64
  status 2 string required always
  lastProbeTime 3 time
  lastTransitionTime 4 time
  reason 5 string
  message 6 string

HostIP core
  ip 1 string required always

PodIP core
  ip 1 string required always

PodResourceClaimStatus core
  name 1 string required always
  resourceClaimName 2 *string

PodExtendedResourceClaimStatus core
  requestMappings 1 []ContainerExtendedResourceRequest required always
  resourceClaimName 2 string required always

ContainerExtendedResourceRequest core
  containerName 1 string required always
  resourceName 2 string required always
  requestName 3 string required always

PodTemplateSpec core
  metadata 1 ObjectMeta
  spec 2 PodSpec
)table"
