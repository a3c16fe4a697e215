R"table(
Container core
  name 1 string required always
  image 2 string
  command 3 []string
  args 4 []string
  workingDir 5 string
  ports 6 []ContainerPort merge=containerPort
  envFrom 19 []EnvFromSource
  env 7 []EnvVar merge=name
  resources 8 ResourceRequirements
  resizePolicy 23 []ContainerResizePolicy
  restartPolicy 24 *string
  restartPolicyRules 25 []ContainerRestartRule
  volumeMounts 9 []VolumeMount merge=mountPath
  volumeDevices 21 []VolumeDevice merge=devicePath
  livenessProbe 10 *Probe
  readinessProbe 11 *Probe
  startupProbe 22 *Probe
  lifecycle 12 *Lifecycle
  terminationMessagePath 13 string
  terminationMessagePolicy 20 string enum=FallbackToLogsOnError,File
  imagePullPolicy 14 string enum=Always,IfNotPresent,Never
  securityContext 15 *SecurityContext
  stdin 16 bool
  stdinOnce 17 bool
  tty 18 bool

ContainerPort core
  name 1 string
  hostPort 2 int32
  containerPort 3 int32 required always
  protocol 4 string enum=SCTP,TCP,UDP
  hostIP 5 string

EnvFromSource core
  prefix 1 string
  configMapRef 2 *ConfigMapEnvSource
  secretRef 3 *SecretEnvSource

ConfigMapEnvSource core
  +LocalObjectReference 1
  optional 2 *bool

SecretEnvSource core
  +LocalObjectReference 1
  optional 2 *bool

EnvVar core
  name 1 string required always
  value 2 string
  valueFrom 3 *EnvVarSource

EnvVarSource core
  fieldRef 1 *ObjectFieldSelector
  resourceFieldRef 2 *ResourceFieldSelector
  configMapKeyRef 3 *ConfigMapKeySelector
  secretKeyRef 4 *SecretKeySelector
  fileKeyRef 5 *FileKeySelector

ObjectFieldSelector core
  apiVersion 1 string
  fieldPath 2 string required always

ResourceFieldSelector core
  containerName 1 string
  resource 2 string required always
  divisor 3 quantity

ConfigMapKeySelector core
  +LocalObjectReference 1
  key 2 string required always
  optional 3 *bool

SecretKeySelector core
  +LocalObjectReference 1
  key 2 string required always
  optional 3 *bool

FileKeySelector core
  volumeName 1 string required always
  path 2 string required always
  key 3 string required always
  optional 4 *bool

ResourceRequirements core
  limits 1 {}quantity
  requests 2 {}quantity
  claims 3 []ResourceClaim

ResourceClaim core
  name 1 string required always
  request 2 string

ContainerResizePolicy core
  resourceName 1 string required always
  restartPolicy 2 string required always

ContainerRestartRule core
  action 1 string required
  exitCodes 2 *ContainerRestartRuleOnExitCodes

ContainerRestartRuleOnExitCodes core
  operator 1 string required
  values 2 []int32

VolumeMount core
  name 1 string required always
  readOnly 2 bool
  recursiveReadOnly 7 *string
  mountPath 3 string required always
  subPath 4 string
  mountPropagation 5 *string enum=Bidirectional,HostToContainer,None
  subPathExpr 6 string

VolumeDevice core
  name 1 string required always
  devicePath 2 string required always

Probe core
  +ProbeHandler 1
  initialDelaySeconds 2 int32
  timeoutSeconds 3 int32
  periodSeconds 4 int32
  successThreshold 5 int32
  failureThreshold 6 int32
  terminationGracePeriodSeconds 7 *int64

ProbeHandler core
  exec 1 *ExecAction
  httpGet 2 *HTTPGetAction
  tcpSocket 3 *TCPSocketAction
  grpc 4 *GRPCAction

ExecAction core
  command 1 []string

HTTPGetAction core
  path 1 string
  port 2 int-or-string required
  host 3 string
  scheme 4 string enum=HTTP,HTTPS
  httpHeaders 5 []HTTPHeader

HTTPHeader core
  name 1 string required always
  value 2 string required always

TCPSocketAction core
  port 1 int-or-string required
  host 2 string

GRPCAction core
  port 1 int32 required always
  service 2 *string

Lifecycle core
  postStart 1 *LifecycleHandler
  preStop 2 *LifecycleHandler
  stopSignal 3 *string enum=SIGABRT,SIGALRM,SIGBUS,SIGCHLD,SIGCLD,SIGCONT,SIGFPE,SIGHUP,SIGILL,SIGINT,SIGIO,SIGIOT,SIGKILL,SIGPIPE,SIGPOLL,SIGPROF,SIGPWR,SIGQUIT,SIGRTMAX,SIGRTMAX-1,SIGRTMAX-10,SIGRTMAX-11,SIGRTMAX-12,SIGRTMAX-13,SIGRTMAX-14,SIGRTMAX-2,SIGRTMAX-3,SIGRTMAX-4,SIGRTMAX-5,SIGRTMAX-6,SIGRTMAX-7,SIGRTMAX-8,SIGRTMAX-9,SIGRTMIN,SIGRTMIN+1,SIGRTMIN+10,SIGRTMIN+11,SIGRTMIN+12,SIGRTMIN+13,SIGRTMIN+14,SIGRTMIN+15,SIGRTMIN+2,SIGRTMIN+3,SIGRTMIN+4,SIGRTMIN+5,SIGRTMIN+6,SIGRTMIN+7,SIGRTMIN+8,SIGRTMIN+9,SIGSEGV,SIGSTKFLT,SIGSTOP,SIGSYS,SIGTERM,SIGTRAP,SIGTSTP,SIGTTIN,SIGTTOU,SIGURG,SIGUSR1,SIGUSR2,SIGVTALRM,SIGWINCH,SIGXCPU,SIGXFSZ

LifecycleHandler core
  exec 1 *ExecAction
  httpGet 2 *HTTPGetAction
  tcpSocket 3 *TCPSocketAction
  sleep 4 *SleepAction

SleepAction core
  seconds 1 int64 required always

SecurityContext core
  capabilities 1 *Capabilities
  privileged 2 *bool
  seLinuxOptions 3 *SELinuxOptions
  windowsOptions 10 *WindowsSecurityContextOptions
  runAsUser 4 *int64
  runAsGroup 8 *int64
  runAsNonRoot 5 *bool
  readOnlyRootFilesystem 6 *bool
  allowPrivilegeEscalation 7 *bool
  procMount 9 *string enum=Default,Unmasked
  seccompProfile 11 *SeccompProfile
  appArmorProfile 12 *AppArmorProfile

Capabilities core
  add 1 []string
  drop 2 []string

SELinuxOptions core
  user 1 string
  role 2 string
  type 3 string
  level 4 string

WindowsSecurityContextOptions core
  gmsaCredentialSpecName 1 *string
  gmsaCredentialSpec 2 *string
  runAsUserName 3 *string
  hostProcess 4 *bool

SeccompProfile core
  type 1 string required always enum=Localhost,RuntimeDefault,Unconfined
  localhostProfile 2 *string

AppArmorProfile core
  type 1 string required always enum=Localhost,RuntimeDefault,Unconfined
  localhostProfile 2 *string

EphemeralContainer core
  +Container 1
  targetContainerName 2 string

ContainerStatus core
  name 1 string required always
  state 2 ContainerState
  lastState 3 ContainerState
  ready 4 bool required always
  restartCount 5 int32 required always
  image 6 string required always
  imageID 7 string required always
  containerID 8 string
  started 9 *bool
  allocatedResources 10 {}quantity
  resources 11 *ResourceRequirements
  volumeMounts 12 []VolumeMountStatus merge=mountPath
  user 13 *ContainerUser
  allocatedResourcesStatus 14 []ResourceStatus merge=name
  stopSignal 15 *string enum=SIGABRT,SIGALRM,SIGBUS,SIGCHLD,SIGCLD,SIGCONT,SIGFPE,SIGHUP,SIGILL,SIGINT,SIGIO,SIGIOT,SIGKILL,SIGPIPE,SIGPOLL,SIGPROF,SIGPWR,SIGQUIT,SIGRTMAX,SIGRTMAX-1,SIGRTMAX-10,SIGRTMAX-11,SIGRTMAX-12,SIGRTMAX-13,SIGRTMAX-14,SIGRTMAX-2,SIGRTMAX-3,SIGRTMAX-4,SIGRTMAX-5,SIGRTMAX-6,SIGRTMAX-7,SIGRTMAX-8,SIGRTMAX-9,SIGRTMIN,SIGRTMIN+1,SIGRTMIN+10,SIGRTMIN+11,SIGRTMIN+12,SIGRTMIN+13,SIGRTMIN+14,SIGRTMIN+15,SIGRTMIN+2,SIGRTMIN+3,SIGRTMIN+4,SIGRTMIN+5,SIGRTMIN+6,SIGRTMIN+7,SIGRTMIN+8,SIGRTMIN+9,SIGSEGV,SIGSTKFLT,SIGSTOP,SIGSYS,SIGTERM,SIGTRAP,SIGTSTP,SIGTTIN,SIGTTOU,SIGURG,SIGUSR1,SIGUSR2,SIGVTALRM,SIGWINCH,SIGXCPU,SIGXFSZ

ContainerState core
  waiting 1 *ContainerStateWaiting
  running 2 *ContainerStateRunning
  terminated 3 *ContainerStateTerminated

ContainerStateWaiting core
  reason 1 string
  message 2 string

ContainerStateRunning core
  startedAt 1 time

ContainerStateTerminated core
  exitCode 1 int32 required always
  signal 2 int32
  reason 3 string
  message 4 string
  startedAt 5 time
  finishedAt 6 time
  containerID 7 string

VolumeMountStatus core
  name 1 string required always
  mountPath 2 string required always
  readOnly 3 bool
  recursiveReadOnly 4 *string

ContainerUser core
  linux 1 *LinuxContainerUser

LinuxContainerUser core
  uid 1 int64 required always
  gid 2 int64 required always
  supplementalGroups 3 []int64

ResourceStatus core
  name 1 string required always
  resources 2 []ResourceHealth

ResourceHealth core
  resourceID 1 string required always
  health 2 string
)table"
