# What record.py puts in a real cluster: every workload kind, and what else a production dump holds.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: gold}
value: 1000
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandboxed}
handler: runsc
overhead: {podFixed: {cpu: 50m}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: shared}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: List
items:
- &volume
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: disk-1}
  spec: {storageClassName: shared, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], nfs: {server: nas, path: /}}
- {<<: *volume, metadata: {name: disk-2}}
- {<<: *volume, metadata: {name: disk-3}}
- {<<: *volume, metadata: {name: disk-4}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {mode: live}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: room}
spec: {hard: {services: "10"}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 6
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      priorityClassName: gold
      topologySpreadConstraints:
      - {maxSkew: 2, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor,
         labelSelector: {matchLabels: {app: web}}, matchLabelKeys: [pod-template-hash]}
      containers:
      - name: main
        image: nginx:1
        ports: [{containerPort: 80}]
        envFrom: [{configMapRef: {name: settings}}]
        readinessProbe: {httpGet: {port: 80}, initialDelaySeconds: 20}
        resources: {requests: {cpu: 100m, memory: 64Mi}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {maxUnavailable: 25%, selector: {matchLabels: {app: web}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  serviceName: db
  selector: {matchLabels: {app: db}}
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {storageClassName: shared, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  template:
    metadata: {labels: {app: db}}
    spec:
      serviceAccountName: db
      initContainers: [{name: migrate, image: migrate}]
      volumes: [{name: settings, configMap: {name: settings}}]
      containers:
      - name: main
        image: postgres:1
        env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
        resources: {limits: {cpu: 0.5, memory: 1Gi}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: logs}
spec:
  selector: {matchLabels: {app: logs}}
  template:
    metadata: {labels: {app: logs}}
    spec:
      containers: [{name: main, image: "fluentd:1"}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: proxy, namespace: kube-system}
spec:
  selector: {matchLabels: {app: proxy}}
  template:
    metadata: {labels: {app: proxy}}
    spec:
      hostNetwork: true
      priorityClassName: system-node-critical
      tolerations: [{operator: Exists}]
      volumes: [{name: modules, hostPath: {path: /lib/modules}}]
      containers: [{name: main, image: proxy, ports: [{containerPort: 10256}]}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: cache}
spec:
  replicas: 2
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec: {runtimeClassName: sandboxed, containers: [{name: main, image: redis}]}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: legacy}
spec:
  replicas: 2
  template:
    metadata: {labels: {app: legacy}}
    spec: {containers: [{name: main, image: legacy}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report}
spec:
  schedule: 0 0 29 2 *
  jobTemplate:
    spec:
      template:
        metadata: {labels: {app: report}}
        spec: {restartPolicy: Never, containers: [{name: main, image: report}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: training}
spec:
  template:
    metadata: {labels: {app: training}}
    spec: {restartPolicy: Never, containers: [{name: main, image: training}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: botched}
spec:
  backoffLimit: 0
  template:
    metadata: {labels: {app: botched}}
    spec: {restartPolicy: Never, containers: [{name: main, image: botched}]}
---
# Both start on the node that is later lost, and do not wait long there.
apiVersion: v1
kind: List
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: edge}
  spec:
    selector: {matchExpressions: [{key: tier, operator: In, values: [edge]}]}
    template:
      metadata: {labels: {tier: edge}}
      spec: &hasty
        affinity:
          nodeAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
            - {weight: 100, preference: {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [lost]}]}}
        tolerations:
        - {key: unreliable, operator: Exists}
        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 1}
        containers: [{name: main, image: edge}]
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: queue}
  spec:
    selector: {matchLabels: {app: queue}}
    template: {metadata: {labels: {app: queue}}, spec: *hasty}
---
apiVersion: v1
kind: List
items:
- &pod
  apiVersion: v1
  kind: Pod
  metadata: {name: crashing, labels: {app: crashing}}
  spec: {containers: [{name: main, image: app}]}
- {<<: *pod, metadata: {name: pulling, labels: {app: pulling}}}
- {<<: *pod, metadata: {name: evicted, labels: {app: evicted}}}
- {<<: *pod, metadata: {name: unready, labels: {app: unready}}}
- {<<: *pod, metadata: {name: mounting, labels: {app: mounting}}}
- {<<: *pod, metadata: {name: held, finalizers: [example.com/cleanup]}}
- {<<: *pod, metadata: {name: huge}, spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 64}}}]}}
