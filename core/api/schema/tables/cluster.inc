R"table(
Namespace core
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 NamespaceSpec
  status 3 NamespaceStatus

NamespaceSpec core
  finalizers 1 []string

NamespaceStatus core
  phase 1 string enum=Active,Terminating
  conditions 2 []NamespaceCondition merge=type

NamespaceCondition core
  type 1 string required always
  status 2 string required always
  lastTransitionTime 4 time
  reason 5 string
  message 6 string

LimitRange core
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 LimitRangeSpec

LimitRangeSpec core
  limits 1 []LimitRangeItem required always

LimitRangeItem core
  type 1 string required always
  max 2 {}quantity
  min 3 {}quantity
  default 4 {}quantity
  defaultRequest 5 {}quantity
  maxLimitRequestRatio 6 {}quantity

Service core
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 ServiceSpec
  status 3 ServiceStatus

ServiceSpec core
  ports 1 []ServicePort merge=port
  selector 2 {}string
  clusterIP 3 string
  clusterIPs 18 []string
  type 4 string enum=ClusterIP,ExternalName,LoadBalancer,NodePort
  externalIPs 5 []string
  sessionAffinity 7 string enum=ClientIP,None
  loadBalancerIP 8 string
  loadBalancerSourceRanges 9 []string
  externalName 10 string
  externalTrafficPolicy 11 string enum=Cluster,Local
  healthCheckNodePort 12 int32
  publishNotReadyAddresses 13 bool
  sessionAffinityConfig 14 *SessionAffinityConfig
  ipFamilies 19 []string enum=,IPv4,IPv6
  ipFamilyPolicy 17 *string enum=PreferDualStack,RequireDualStack,SingleStack
  allocateLoadBalancerNodePorts 20 *bool
  loadBalancerClass 21 *string
  internalTrafficPolicy 22 *string enum=Cluster,Local
  trafficDistribution 23 *string

ServicePort core
  name 1 string
  protocol 2 string enum=SCTP,TCP,UDP
  appProtocol 6 *string
  port 3 int32 required always
  targetPort 4 int-or-string
  nodePort 5 int32

SessionAffinityConfig core
  clientIP 1 *ClientIPConfig

ClientIPConfig core
  timeoutSeconds 1 *int32

ServiceStatus core
  loadBalancer 1 LoadBalancerStatus
  conditions 2 []Condition merge=type

LoadBalancerStatus core
  ingress 1 []LoadBalancerIngress

LoadBalancerIngress core
  ip 1 string
  hostname 2 string
  ipMode 3 *string
  ports 4 []PortStatus

PortStatus core
  port 1 int32 required always
  protocol 2 string required always enum=SCTP,TCP,UDP
  error 3 *string

Event core
  +TypeMeta 0
  metadata 1 ObjectMeta required
  involvedObject 2 ObjectReference required
  reason 3 string
  message 4 string
  source 5 EventSource
  firstTimestamp 6 time
  lastTimestamp 7 time
  count 8 int32
  type 9 string
  eventTime 10 micro-time
  series 11 *EventSeries
  action 12 string
  related 13 *ObjectReference
  reportingComponent 14 string always
  reportingInstance 15 string always

EventSource core
  component 1 string
  host 2 string

EventSeries core
  count 1 int32
  lastObservedTime 2 micro-time
)table"
