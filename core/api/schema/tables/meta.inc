R"table(
ObjectMeta meta
  name 1 string
  generateName 2 string
  namespace 3 string
  selfLink 4 string
  uid 5 string
  resourceVersion 6 string
  generation 7 int64
  creationTimestamp 8 time
  deletionTimestamp 9 *time
  deletionGracePeriodSeconds 10 *int64
  labels 11 {}string
  annotations 12 {}string
  ownerReferences 13 []OwnerReference merge=uid
  finalizers 14 []string merge
  managedFields 17 []ManagedFieldsEntry

OwnerReference meta
  apiVersion 5 string required always
  kind 1 string required always
  name 3 string required always
  uid 4 string required always
  controller 6 *bool
  blockOwnerDeletion 7 *bool

ManagedFieldsEntry meta
  manager 1 string
  operation 2 string
  apiVersion 3 string
  time 4 *time
  fieldsType 6 string
  fieldsV1 7 *free-form
  subresource 8 string

LabelSelector meta
  matchLabels 1 {}string
  matchExpressions 2 []LabelSelectorRequirement

LabelSelectorRequirement meta
  key 1 string required always
  operator 2 string required always
  values 3 []string

DeleteOptions meta
  +TypeMeta 0
  gracePeriodSeconds 1 *int64
  preconditions 2 *Preconditions
  orphanDependents 3 *bool
  propagationPolicy 4 *string
  dryRun 5 []string
  ignoreStoreReadErrorWithClusterBreakingPotential 6 *bool

TypeMeta meta
  kind 1 string
  apiVersion 2 string

Preconditions meta
  uid 1 *string
  resourceVersion 2 *string

Status meta
  +TypeMeta 0
  metadata 1 ListMeta
  status 2 string
  message 3 string
  reason 4 string
  details 5 *StatusDetails
  code 6 int32

ListMeta meta
  selfLink 1 string
  resourceVersion 2 string
  continue 3 string
  remainingItemCount 4 *int64

StatusDetails meta
  name 1 string
  group 2 string
  kind 3 string
  uid 6 string
  causes 4 []StatusCause
  retryAfterSeconds 5 int32

StatusCause meta
  reason 1 string
  message 2 string
  field 3 string

ObjectReference core
  kind 1 string
  namespace 2 string
  name 3 string
  uid 4 string
  apiVersion 5 string
  resourceVersion 6 string
  fieldPath 7 string

LocalObjectReference core
  name 1 string
)table"
