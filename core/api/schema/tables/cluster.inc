R"table(
Namespace core | A compartment for names. Pod affinity can pick namespaces by their labels.
  +TypeMeta 0
  metadata 1 ObjectMeta | Name, labels and other bookkeeping.
  spec 2 NamespaceSpec | What you ask for.
  status 3 NamespaceStatus | What the cluster last saw. Controllers write it.

NamespaceSpec core | What a namespace's deletion waits for.
  finalizers 1 []string | Clean-ups that must finish first.

NamespaceStatus core | Whether a namespace is in use.
  phase 1 string enum=Active,Terminating | A Terminating one takes no new objects.
  conditions 2 []NamespaceCondition merge=type | Named facts that are each True, False or Unknown.

NamespaceCondition core | One named fact, and since when it has held.
  type 1 string required always | Which fact this is.
  status 2 string required always | True, False or Unknown.
  lastTransitionTime 4 time | When the status last flipped.
  reason 5 string | Why, as one CamelCase word for programs.
  message 6 string | Why, as a sentence for people.

LimitRange core | Defaults and bounds for the requests and limits of new pods in its namespace.
  +TypeMeta 0
  metadata 1 ObjectMeta | Name, labels and other bookkeeping.
  spec 2 LimitRangeSpec | What you ask for.

LimitRangeSpec core | A namespace's defaults and bounds.
  limits 1 []LimitRangeItem required always | One entry for each sort of thing that is bounded.

LimitRangeItem core | Defaults and bounds for one sort of thing.
  type 1 string required always | Container, Pod or PersistentVolumeClaim.
  max 2 {}quantity | Anything larger is refused.
  min 3 {}quantity | Anything smaller is refused.
  default 4 {}quantity | The limits for a container that sets none.
  defaultRequest 5 {}quantity | The requests for a container that sets none. These then need room on a node.
  maxLimitRequestRatio 6 {}quantity | How many times its request a limit may be.

Service core | One address for a group of pods. By default the scheduler spreads such a group.
  +TypeMeta 0
  metadata 1 ObjectMeta | Name, labels and other bookkeeping.
  spec 2 ServiceSpec | What you ask for.
  status 3 ServiceStatus | What the cluster last saw. Controllers write it.

ServiceSpec core | Which pods a service leads to, and how it is reached.
  ports 1 []ServicePort merge=port | What it listens on.
  selector 2 {}string | The labels of its pods.
  clusterIP 3 string | Its address inside the cluster. None makes it headless.
  clusterIPs 18 []string | That address, for each family.
  type 4 string enum=ClusterIP,ExternalName,LoadBalancer,NodePort | How far it is exposed. ClusterIP if unset.
  externalIPs 5 []string | Outside addresses that nodes answer for too.
  sessionAffinity 7 string enum=ClientIP,None | ClientIP keeps each client with one pod.
  loadBalancerIP 8 string | The address to ask the cloud for. Deprecated.
  loadBalancerSourceRanges 9 []string | The clients that the load balancer lets in.
  externalName 10 string | The DNS name that an ExternalName service stands for.
  externalTrafficPolicy 11 string enum=Cluster,Local | Local sends outside traffic only to pods on the node that it reached.
  healthCheckNodePort 12 int32 | Where a load balancer asks whether a node has such a pod.
  publishNotReadyAddresses 13 bool | Includes pods that are not ready.
  sessionAffinityConfig 14 *SessionAffinityConfig | How long a client stays with its pod.
  ipFamilies 19 []string enum=,IPv4,IPv6 | The families of its addresses, in order.
  ipFamilyPolicy 17 *string enum=PreferDualStack,RequireDualStack,SingleStack | Whether it has one family or both.
  allocateLoadBalancerNodePorts 20 *bool | false gives a LoadBalancer service no node ports.
  loadBalancerClass 21 *string | Which controller provides the load balancer.
  internalTrafficPolicy 22 *string enum=Cluster,Local | Local sends a pod's traffic only to pods on its own node.
  trafficDistribution 23 *string | A wish for nearby pods, such as PreferClose.

ServicePort core | One port of a service.
  name 1 string | Needed where there are several.
  protocol 2 string enum=SCTP,TCP,UDP | TCP if unset.
  appProtocol 6 *string | A hint of what is spoken, such as http.
  port 3 int32 required always | What clients connect to.
  targetPort 4 int-or-string | The pods' port, by number or name. The same as port if unset.
  nodePort 5 int32 | The port opened on every node.

SessionAffinityConfig core | Settings for sticky clients.
  clientIP 1 *ClientIPConfig | For sessionAffinity: ClientIP.

ClientIPConfig core | Stickiness by the client's address.
  timeoutSeconds 1 *int32 | How long it lasts. Three hours if unset.

ServiceStatus core | What has been set up for a service.
  loadBalancer 1 LoadBalancerStatus | Its load balancer, if it has one.
  conditions 2 []Condition merge=type | Named facts that are each True, False or Unknown.

LoadBalancerStatus core | A load balancer's ways in.
  ingress 1 []LoadBalancerIngress | One entry for each.

LoadBalancerIngress core | One way in to a load balancer.
  ip 1 string | By address.
  hostname 2 string | By DNS name.
  ipMode 3 *string | VIP if packets reach nodes with this address, and Proxy if not.
  ports 4 []PortStatus | How each port fared.

PortStatus core | How one port of a load balancer fared.
  port 1 int32 required always | Its number.
  protocol 2 string required always enum=SCTP,TCP,UDP | Its protocol.
  error 3 *string | What went wrong, if anything.

Event core | Something that happened to an object, such as FailedScheduling. It is not kept for long.
  +TypeMeta 0
  metadata 1 ObjectMeta required | Name, labels and other bookkeeping.
  involvedObject 2 ObjectReference required | What it happened to.
  reason 3 string | Why, as one CamelCase word for programs.
  message 4 string | Why, as a sentence for people.
  source 5 EventSource | Who reported it.
  firstTimestamp 6 time | When it first happened.
  lastTimestamp 7 time | When it last happened.
  count 8 int32 | How often it has happened.
  type 9 string | Normal or Warning.
  eventTime 10 micro-time | When it first happened, to the microsecond.
  series 11 *EventSeries | Its repeats, from newer reporters.
  action 12 string | What was being done, such as Binding.
  related 13 *ObjectReference | A second object, such as the pod that preempted this one.
  reportingComponent 14 string always | The program that reported it.
  reportingInstance 15 string always | Which copy of that program.

EventSource core | Who reported an event.
  component 1 string | The program.
  host 2 string | Its node.

EventSeries core | The repeats of an event.
  count 1 int32 | How many so far.
  lastObservedTime 2 micro-time | The latest.
)table"
