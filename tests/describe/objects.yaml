# Objects that between them use the lines that `kubectl describe` can print.
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {team: a}}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: shop}
spec:
  limits:
  - {type: Container, min: {cpu: 50m}, max: {cpu: "2"}, defaultRequest: {cpu: 100m}, maxLimitRequestRatio: {cpu: "40"}}
  - {type: PersistentVolumeClaim, max: {storage: 10Gi}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000, description: For the shop.}
---
{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: kata}, handler: kata, overhead: {podFixed: {cpu: 10m}},
 scheduling: {tolerations: [{key: a, operator: Exists}]}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast, annotations: {a: b}}
provisioner: example.com/disk
parameters: {type: ssd, zone: a}
allowVolumeExpansion: true
mountOptions: [noatime]
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [a, b]}, {key: rack, values: [r]}]}]
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: manual}, provisioner: kubernetes.io/no-provisioner}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: manual
  local: {path: /mnt/a}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}, {key: x, operator: DoesNotExist}]}]}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: csi}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany, ReadOnlyMany],
 csi: {driver: example.com, volumeHandle: h1, fsType: ext4, volumeAttributes: {a: b, c: d}}}}
---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: host}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /data}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: manual, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: waiting}, spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: rich
  labels: {app: web, tier: front}
  annotations:
    short: text
    lines: "one\ntwo\n"
    long: aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeeffffffffffgggggggggghhhhhhhhhhiiiiiiiiiijjjjjjjjjjkkkkkkkkkkllllllllllmmmmmmmmmmnnnnnnnnnnoooooooooo
spec:
  serviceAccountName: default
  priorityClassName: high
  runtimeClassName: kata
  nodeSelector: {kubernetes.io/hostname: a}
  securityContext: {seccompProfile: {type: RuntimeDefault}}
  readinessGates: [{conditionType: example.com/gate}]
  tolerations: [{key: gpu, value: "yes", effect: NoSchedule}, {operator: Exists}, {operator: Exists, effect: NoSchedule}]
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: web}}}
  - {maxSkew: 2, topologyKey: rack, whenUnsatisfiable: ScheduleAnyway}
  initContainers: [{name: setup, image: busybox, command: [sh, -c, "echo a\necho b\n"]},
    {name: proxy, image: envoy, restartPolicy: Always, securityContext: {seccompProfile: {type: Localhost, localhostProfile: p}}}]
  containers:
  - name: main
    image: nginx:1.27
    args: [--fast]
    ports: [{containerPort: 80, name: http}, {containerPort: 53, protocol: UDP, hostPort: 53}]
    resources: {requests: {cpu: 250m, memory: 64Mi}, limits: {cpu: "1", memory: 1Gi}}
    livenessProbe: {httpGet: {path: /healthz, port: http}, initialDelaySeconds: 3}
    readinessProbe: {exec: {command: [cat, /ready]}}
    startupProbe: {tcpSocket: {port: 80}}
    envFrom: [{configMapRef: {name: settings}, prefix: A_}, {secretRef: {name: keys, optional: true}}]
    env:
    - {name: PLAIN, value: text}
    - {name: EMPTY}
    - {name: LINES, value: "a\nb"}
    - {name: NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
    - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}
    - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
    - {name: KEY, valueFrom: {secretKeyRef: {name: keys, key: a}}}
    - {name: SETTING, valueFrom: {configMapKeyRef: {name: settings, key: b}}}
    volumeMounts: [{name: scratch, mountPath: /tmp}, {name: data, mountPath: /data, readOnly: true, subPath: x}]
  - {name: helper, image: busybox, livenessProbe: {grpc: {port: 9}}, ports: [{containerPort: 9}]}
  volumes:
  - {name: scratch, emptyDir: {}}
  - {name: ram, emptyDir: {medium: Memory, sizeLimit: 1Gi}}
  - {name: data, persistentVolumeClaim: {claimName: data}}
  - {name: host, hostPath: {path: /var/log}}
  - {name: settings, configMap: {name: settings}}
  - {name: keys, secret: {secretName: keys}}
  - {name: share, nfs: {server: files, path: /}}
  - {name: self, downwardAPI: {items: [{path: labels, fieldRef: {fieldPath: metadata.labels}}]}}
  - {name: driver, csi: {driver: example.com, volumeAttributes: {a: b, c: d}}}
  - {name: azure, azureDisk: {diskName: d, diskURI: "https://example.com/d"}}
  - name: token
    projected:
      sources:
      - serviceAccountToken: {path: token, expirationSeconds: 3607}
      - configMap: {name: ca}
      - secret: {name: keys}
      - downwardAPI: {items: [{path: ns, fieldRef: {fieldPath: metadata.namespace}}]}
---
{apiVersion: v1, kind: Pod, metadata: {name: too-big}, spec: {resources: {requests: {cpu: "100"}}, containers: [{name: main, image: nginx}],
 volumes: [{name: own, ephemeral: {volumeClaimTemplate: {metadata: {labels: {a: b, c: d}}, spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}},
 {name: ebs, awsElasticBlockStore: {volumeID: vol-1}}, {name: gce, gcePersistentDisk: {pdName: disk}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: gated}, spec: {schedulingGates: [{name: wait}], containers: [{name: main, image: nginx}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: crashing}, spec: {nodeName: silent, containers: [{name: main, image: nginx}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: leaving}, spec: {nodeName: silent, containers: [{name: main, image: nginx}]}}
---
apiVersion: v1
kind: Node
metadata: {name: silent, labels: {node-role.kubernetes.io/control-plane: ""}}
spec: {unschedulable: true, podCIDR: 10.1.0.0/24, providerID: "x://y", taints: [{key: z, value: a, effect: NoSchedule}]}
status:
  addresses: [{type: InternalIP, address: 192.0.2.1}, {type: Hostname, address: silent}]
  capacity: {cpu: "2", memory: 1Gi, pods: "10", example.com/gpu: "1", hugepages-2Mi: "0", ephemeral-storage: 10Gi}
  nodeInfo: {kubeletVersion: v1.34.3, osImage: Debian}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template: &template
    metadata: {labels: {app: web}, annotations: {note: a}}
    spec:
      serviceAccountName: default
      priorityClassName: high
      nodeSelector: {kubernetes.io/hostname: a}
      tolerations: [{key: a, operator: Exists}]
      topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]
      containers: [{name: main, image: nginx, ports: [{containerPort: 80}], resources: {requests: {cpu: 100m}}}]
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: refused, namespace: shop}, spec: {strategy: {type: Recreate}, selector: {matchExpressions: [{key: app, operator: In, values: [a, b]}]},
 template: {metadata: {labels: {app: a}}, spec: {containers: [{name: main, image: nginx, resources: {limits: {cpu: "3"}}}]}}}}
---
{apiVersion: v1, kind: ReplicationController, metadata: {name: old}, spec: {template: {metadata: {labels: {app: old}}, spec: {containers: [{name: main, image: nginx}]}}}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: main, image: postgres}]}},
 volumeClaimTemplates: [{metadata: {name: disk, labels: {a: b, c: d}, annotations: {e: f}}, spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]}}
---
{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: cache}, spec: {replicas: 0, selector: {matchLabels: {app: cache}}, template: {metadata: {labels: {app: cache}}, spec: {containers: [{name: main, image: redis}]}}}}
---
{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: logs}, spec: {selector: {matchLabels: {app: logs}}, template: {metadata: {labels: {app: logs}}, spec: {nodeSelector: {kubernetes.io/hostname: a}, containers: [{name: main, image: fluentd}]}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: sum}, spec: {activeDeadlineSeconds: 600, ttlSecondsAfterFinished: 900, template: {spec: {restartPolicy: Never, containers: [{name: main, image: perl}]}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: none}, spec: {completions: 0, completionMode: Indexed, template: {spec: {restartPolicy: Never, containers: [{name: main, image: perl}]}}}}
---
{apiVersion: batch/v1, kind: CronJob, metadata: {name: nightly}, spec: {schedule: 0 3 1 1 *, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: perl}]}}}}}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: empty}, spec: {maxUnavailable: 50%}}
---
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: NodePort, selector: {app: web}, ports: [{name: http, port: 80, nodePort: 30080}, {name: other, port: 81, targetPort: 8081}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: db}, spec: {clusterIP: None, selector: {app: db}, ports: [{port: 5432}]}}
---
{apiVersion: v1, kind: Service, metadata: {name: outside}, spec: {type: ExternalName, externalName: example.com}}
