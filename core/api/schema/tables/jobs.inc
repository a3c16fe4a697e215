R"table(
Job batch
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 JobSpec
  status 3 JobStatus

JobSpec batch
  parallelism 1 *int32
  completions 2 *int32
  activeDeadlineSeconds 3 *int64
  podFailurePolicy 11 *PodFailurePolicy
  successPolicy 16 *SuccessPolicy
  backoffLimit 7 *int32
  backoffLimitPerIndex 12 *int32
  maxFailedIndexes 13 *int32
  selector 4 *LabelSelector
  manualSelector 5 *bool
  template 6 PodTemplateSpec required
  ttlSecondsAfterFinished 8 *int32
  completionMode 9 *string enum=Indexed,NonIndexed
  suspend 10 *bool
  podReplacementPolicy 14 *string enum=Failed,TerminatingOrFailed
  managedBy 15 *string

PodFailurePolicy batch
  rules 1 []PodFailurePolicyRule required always

PodFailurePolicyRule batch
  action 1 string required always enum=Count,FailIndex,FailJob,Ignore
  onExitCodes 2 *PodFailurePolicyOnExitCodesRequirement
  onPodConditions 3 []PodFailurePolicyOnPodConditionsPattern

PodFailurePolicyOnExitCodesRequirement batch
  containerName 1 *string
  operator 2 string required always enum=In,NotIn
  values 3 []int32 required always

PodFailurePolicyOnPodConditionsPattern batch
  type 1 string required always
  status 2 string required always

SuccessPolicy batch
  rules 1 []SuccessPolicyRule required always

SuccessPolicyRule batch
  succeededIndexes 1 *string
  succeededCount 2 *int32

JobStatus batch
  conditions 1 []JobCondition merge=type
  startTime 2 *time
  completionTime 3 *time
  active 4 int32
  succeeded 5 int32
  failed 6 int32
  terminating 11 *int32
  completedIndexes 7 string
  failedIndexes 10 *string
  uncountedTerminatedPods 8 *UncountedTerminatedPods
  ready 9 *int32

JobCondition batch
  type 1 string required always
  status 2 string required always
  lastProbeTime 3 time
  lastTransitionTime 4 time
  reason 5 string
  message 6 string

UncountedTerminatedPods batch
  succeeded 1 []string
  failed 2 []string

CronJob batch
  +TypeMeta 0
  metadata 1 ObjectMeta
  spec 2 CronJobSpec
  status 3 CronJobStatus

CronJobSpec batch
  schedule 1 string required always
  timeZone 8 *string
  startingDeadlineSeconds 2 *int64
  concurrencyPolicy 3 string enum=Allow,Forbid,Replace
  suspend 4 *bool
  jobTemplate 5 JobTemplateSpec required
  successfulJobsHistoryLimit 6 *int32
  failedJobsHistoryLimit 7 *int32

JobTemplateSpec batch
  metadata 1 ObjectMeta
  spec 2 JobSpec

CronJobStatus batch
  active 1 []ObjectReference
  lastScheduleTime 4 *time
  lastSuccessfulTime 5 *time
)table"
