R"yaml(
# What a snapshot keeps. `true` keeps a whole field and `false` drops it. A map goes on into a field, or into
# each of its items, and "*" stands for its other keys. A name is that of a step in trim.cpp.
#
# Fields that have a default stay, or an object would seem to change when it is next defaulted.

.metadata: &metadata
  annotations: annotations
  creationTimestamp: true
  deletionGracePeriodSeconds: true
  deletionTimestamp: true
  finalizers: true
  generateName: true
  generation: true
  labels: true
  name: true
  namespace: true
  ownerReferences: true
  resourceVersion: true
  uid: true

.container: &container
  image: true
  imagePullPolicy: true
  lifecycle: lifecycle
  name: true
  ports: {containerPort: true, hostIP: true, hostPort: true, protocol: true}
  readinessProbe: probe
  resources: true
  restartPolicy: true
  startupProbe: probe
  terminationMessagePath: true
  terminationMessagePolicy: true

.disks: &disks
  awsElasticBlockStore: true
  azureDisk: true
  cinder: {secretRef: false, "*": true}
  gcePersistentDisk: true
  iscsi: {secretRef: false, "*": true}
  portworxVolume: true
  rbd: {keyring: false, secretRef: false, user: false, "*": true}

.volume:
  <<: *disks
  emptyDir: true
  ephemeral: {volumeClaimTemplate: {metadata: *metadata, spec: true}}
  name: true
  persistentVolumeClaim: true

.podSpec: &podSpec
  activeDeadlineSeconds: true
  affinity: true
  containers: *container
  dnsPolicy: dnsPolicy
  enableServiceLinks: true
  hostNetwork: true
  initContainers: *container
  nodeName: true
  nodeSelector: true
  os: true
  overhead: true
  preemptionPolicy: true
  priority: true
  priorityClassName: true
  readinessGates: true
  resourceClaims: true
  resources: true
  restartPolicy: true
  runtimeClassName: true
  schedulerName: true
  schedulingGates: true
  securityContext: {}
  terminationGracePeriodSeconds: true
  tolerations: true
  topologySpreadConstraints: true
  volumes: volumes

.containerStatus: &containerStatus
  allocatedResources: true
  containerID: true
  image: true
  name: true
  ready: true
  resources: true
  restartCount: true
  started: true
  state:
    running: true
    terminated: {exitCode: true, finishedAt: true, reason: true, startedAt: true}
    waiting: {reason: true}

.template: {metadata: *metadata, spec: *podSpec}

.workloadSpec: &workloadSpec
  template: template
  volumeClaimTemplates: {metadata: *metadata, "*": true}
  "*": true

.object: &object {apiVersion: true, kind: true, metadata: *metadata}
.plain: &plain {<<: *object, spec: true, status: true}
# A condition's message may quote a webhook, and so anything in the template.
.workload: &workload {<<: *object, spec: *workloadSpec, status: {conditions: {message: false, "*": true}, "*": true}}
# Enough for the note that says that Berth does not model it.
.unmodelled: {apiVersion: true, kind: true, metadata: {name: true, namespace: true}}

CSINode: *plain
ControllerRevision: {<<: *object, data: {spec: {template: template}}, revision: true}
CronJob:
  <<: *object
  spec: {jobTemplate: {metadata: *metadata, spec: *workloadSpec}, "*": true}
  status: true
DaemonSet: *workload
Deployment: *workload
Job: *workload
Lease: *plain
LimitRange: *plain
Namespace: *plain
Node:
  <<: *object
  spec: {podCIDR: true, podCIDRs: true, taints: true, unschedulable: true}
  status:
    allocatable: true
    capacity: true
    conditions: true
    images: true
    nodeInfo: {architecture: true, kubeletVersion: true, operatingSystem: true}
PersistentVolume:
  <<: *object
  spec:
    <<: *disks
    accessModes: true
    capacity: true
    claimRef: true
    csi: {driver: true, volumeHandle: true}
    hostPath: true
    local: true
    nfs: true
    nodeAffinity: true
    persistentVolumeReclaimPolicy: true
    storageClassName: true
    volumeAttributesClassName: true
    volumeMode: true
  status: {phase: true}
PersistentVolumeClaim: *plain
Pod:
  <<: *object
  spec: *podSpec
  status:
    conditions: true
    containerStatuses: *containerStatus
    initContainerStatuses: *containerStatus
    nominatedNodeName: true
    observedGeneration: true
    phase: true
    qosClass: true
    reason: true
    startTime: true
PodDisruptionBudget: *plain
PriorityClass: {<<: *object, globalDefault: true, preemptionPolicy: true, value: true}
ReplicaSet: *workload
ReplicationController: *workload
RuntimeClass: {<<: *object, handler: true, overhead: true, scheduling: true}
Service:
  <<: *object
  spec: {clusterIP: true, clusterIPs: true, externalName: true, ports: true, selector: true, type: true}
StatefulSet: *workload
StorageClass:
  <<: *object
  allowedTopologies: true
  provisioner: true
  reclaimPolicy: true
  volumeBindingMode: true
)yaml"
