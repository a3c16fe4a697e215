# Objects for record.py to send to a real API server. This first document has a valid object of each kind.
# A case is a merge patch on one of them; `pod` is short for a Pod's spec, and `container` for its container.
# With `update`, the object is created and then patched again.
Pod: {apiVersion: v1, spec: &spec {containers: [{name: c, image: nginx}]}}
Deployment: &workload
  apiVersion: apps/v1
  spec: {selector: {matchLabels: {app: a}}, template: &template {metadata: {labels: {app: a}}, spec: *spec}}
ReplicaSet: *workload
StatefulSet: *workload
DaemonSet: *workload
ReplicationController: {apiVersion: v1, spec: {template: *template}}
Job: {apiVersion: batch/v1, spec: &job {template: {spec: {<<: *spec, restartPolicy: Never}}}}
CronJob: {apiVersion: batch/v1, spec: {schedule: "0 * * * *", jobTemplate: {spec: *job}}}
Service: {apiVersion: v1, spec: {clusterIP: None, selector: {app: a}}}
PodDisruptionBudget: {apiVersion: policy/v1}
Node: {apiVersion: v1}
Namespace: {apiVersion: v1}
LimitRange: {apiVersion: v1}
PriorityClass: {apiVersion: scheduling.k8s.io/v1, value: 5}
RuntimeClass: {apiVersion: node.k8s.io/v1, handler: runc}
StorageClass: {apiVersion: storage.k8s.io/v1, provisioner: example.com/disk}
CSINode: {apiVersion: storage.k8s.io/v1, spec: {drivers: [{name: example.com, nodeID: a, topologyKeys: [zone]}]}}
PersistentVolume: {apiVersion: v1, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, hostPath: {path: /a}}}
PersistentVolumeClaim: {apiVersion: v1, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
---
# Defaults
cases:
- pod: {}
- pod: {hostNetwork: true, serviceAccount: robot, containers: [{name: c, image: "r:5000/a:1", ports: [{containerPort: 80}]}]}
- pod: {schedulingGates: [{name: wait}], priorityClassName: system-node-critical, terminationGracePeriodSeconds: -5}
- pod: {tolerations: [{operator: Exists}]}
- pod: {tolerations: [{key: node.kubernetes.io/not-ready, value: x}]}
- pod: {resources: {limits: {cpu: 2, memory: 1Gi}}, containers: [{name: c, image: a, resources: {requests: {cpu: 1}}}]}
- pod: {resources: {limits: {cpu: 2, memory: 1Gi}}}
- pod: {resources: {requests: {cpu: 2}}, containers: [{name: c, image: a, resources: {limits: {cpu: 1, memory: 1Gi}}}]}
- pod:
    serviceAccountName: robot
    volumes:
    - {name: a}
    - {name: b, configMap: {name: b}}
    - {name: c, secret: {secretName: c}}
    - {name: d, hostPath: {path: /d}}
    - {name: e, downwardAPI: {items: [{path: p, fieldRef: {fieldPath: metadata.name}}]}}
    - {name: f, projected: {sources: [{serviceAccountToken: {path: t}}]}}
    - {name: g, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1}}}}}}
    - {name: h, azureDisk: {diskName: h, diskURI: "https://h.blob.core.windows.net/c/h.vhd"}}
    - {name: i, rbd: {monitors: [m], image: i}}
- container: {image: "a:latest", resources: {limits: {cpu: 0.0001, memory: 0.5Gi}}}
- container: {livenessProbe: {httpGet: {port: 80}}, readinessProbe: {grpc: {port: 1}}, lifecycle: {preStop: {httpGet: {port: web}}}}
- container: {env: [{name: a, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}, {name: b, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}]}
- Pod:
    metadata: {labels: {rev: "1", team: t}}
    spec:
      topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, matchLabelKeys: [rev, absent]}]
      affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {}, matchLabelKeys: [rev], mismatchLabelKeys: [team]}]}}
- pod: {containers: [{name: c, image: a, restartPolicy: Always}], initContainers: [{name: i, image: a, restartPolicy: Never}]}
- Deployment: {}
- Deployment: {spec: {strategy: {type: Recreate}, template: {spec: {hostNetwork: true, containers: [{name: c, image: a, ports: [{containerPort: 1}], resources: {limits: {cpu: 1}}}]}}}}
- ReplicaSet: {}
- ReplicationController: {}
- DaemonSet: {}
- DaemonSet: {spec: {updateStrategy: {type: OnDelete}}}
- StatefulSet: {spec: {updateStrategy: {type: RollingUpdate}}}
- StatefulSet:
    spec:
      volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
      template: {spec: {containers: [{name: c, image: a, volumeMounts: [{name: data, mountPath: /d}]}]}}
- Job: {}
- Job: {spec: {parallelism: 2, template: {metadata: {labels: {app: a}}}}}
- Job: {metadata: {labels: {own: x}}, spec: {completions: 2}}
- CronJob: {}
- Service: {spec: {ports: [{port: 80}]}}
- Service: {spec: {selector: null, sessionAffinity: ClientIP}}
- Service: {spec: {clusterIP: 10.96.0.77, type: LoadBalancer, ports: [{port: 80, nodePort: 30080}]}}
- PodDisruptionBudget: {spec: {minAvailable: 1}}
- Node: {status: {capacity: {cpu: 4}}, spec: {podCIDR: 10.0.0.0/24}}
- Namespace: {}
- LimitRange: {spec: {limits: [{type: Container, max: {cpu: 2}, min: {memory: 1Mi}}]}}
- PriorityClass: {}
- RuntimeClass: {}
- StorageClass: {}
- CSINode: {}
- PersistentVolume: {}
- PersistentVolumeClaim: {}
---
# Invalid pods
cases:
- Pod: {metadata: {name: My_Pod, labels: {a b: c d, a/b/c: x, /x: v, X/: v}, annotations: {a b: c}}}
- Pod: {metadata: {ownerReferences: [{apiVersion: v1, kind: Node}]}}
- pod: {containers: []}
- pod: {containers: [{name: a.b}, {name: C, image: " a"}, {name: C, image: a}, {image: a}], initContainers: [{name: a.b, image: a}]}
- pod: {restartPolicy: always, dnsPolicy: x, nodeName: Node_1, nodeSelector: {disk: fast ssd}, activeDeadlineSeconds: 0, os: {name: mac}}
- pod: {nodeName: a, schedulingGates: [{name: a}, {name: a}, {name: a b}]}
- pod: {tolerations: [{key: a, tolerationSeconds: 1}, {value: a}, {key: a, operator: Exists, value: b}, {key: a, operator: In, effect: noschedule}, {key: a, value: b c}]}
- pod: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {}}}}
- pod:
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchExpressions: [{key: a, operator: In}, {key: a, operator: Exists, values: [b]}, {key: a, operator: Gt}, {key: a b, operator: in, values: [b c]}]
            matchFields: [{key: name, operator: In, values: [a, b]}, {key: metadata.name, operator: Exists}]
        preferredDuringSchedulingIgnoredDuringExecution: [{preference: {matchExpressions: [{key: a, operator: In, values: [b c]}]}}]
- pod:
    affinity:
      podAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - {namespaces: [A], labelSelector: {matchExpressions: [{key: a, operator: Gt, values: ["1"]}, {key: a, operator: In}]}}
        - {topologyKey: z, matchLabelKeys: [a]}
        preferredDuringSchedulingIgnoredDuringExecution: [{weight: 101, podAffinityTerm: {topologyKey: a b}}]
- Pod:
    metadata: {labels: {app: a}}
    spec:
      affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {matchLabels: {app: a}}, matchLabelKeys: [app]}]}}
      topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: a}}, matchLabelKeys: [app]}]
- pod: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {}, matchLabelKeys: [a], mismatchLabelKeys: [a]}]}}}
- pod: {topologySpreadConstraints: [{}, {maxSkew: 1, topologyKey: z, whenUnsatisfiable: ScheduleAnyway, minDomains: 0, nodeTaintsPolicy: honor}, {maxSkew: 1, topologyKey: z, whenUnsatisfiable: ScheduleAnyway}]}
- pod: {volumes: [{name: a, emptyDir: {}, hostPath: {path: /}}, {name: b, persistentVolumeClaim: {}}, {name: c}, {name: c}, {name: d, configMap: {}}, {name: e, ephemeral: {}}]}
- pod: {initContainers: [{name: i, image: a, readinessProbe: {exec: {command: [a]}}}, {name: j, image: a, restartPolicy: Never}]}
- pod: {resources: {requests: {cpu: 1, ephemeral-storage: 1}, limits: {cpu: 1}}, containers: [{name: c, image: a, resources: {limits: {cpu: 2}}}]}
- pod: {hostNetwork: true, containers: [{name: c, image: a, ports: [{containerPort: 1, hostPort: 2}, {containerPort: 2}]}]}
- container: {restartPolicy: Always, imagePullPolicy: always}
- container: {ports: [{name: a-very-long-port-name, protocol: tcp}, {name: "80", containerPort: 70000}]}
- container: {env: [{value: a}, {name: a=b}, {name: a, value: b, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]}
- container: {volumeMounts: [{name: a, mountPath: /a}, {mountPath: /a}]}
- container: {livenessProbe: {successThreshold: 2}, readinessProbe: {exec: {}, tcpSocket: {port: 1}}, startupProbe: {httpGet: {port: "80"}, periodSeconds: -1}}
- container: {resources: {requests: {cpu: 2, memory: -1, gpu: 1, storage: 1}, limits: {cpu: 1}}}
- container: {resources: {requests: {a.b/c: 1, a.b/d: 1}, limits: {a.b/d: 2, a.b/e: 0.5}}}
- container: {resources: {limits: {hugepages-2Mi: 3Mi}}}
- pod: {priorityClassName: absent}
- pod: {priority: 5}
- pod: {preemptionPolicy: Never}
- pod: {runtimeClassName: absent}
- pod: {overhead: {cpu: 1}}
---
# Other invalid objects
cases:
- Deployment: {spec: {selector: null}}
- Deployment: {spec: {selector: {matchLabels: null}}}
- Deployment: {spec: {selector: {matchLabels: {app: b}}, replicas: -1, minReadySeconds: 600}}
- Deployment: {spec: {template: {metadata: null}}}
- Deployment: {spec: {template: {metadata: {labels: {x: a b}}, spec: {restartPolicy: Never, activeDeadlineSeconds: 1, tolerations: [{}]}}}}
- Deployment: {spec: {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}}}
- Deployment: {spec: {strategy: {rollingUpdate: {maxSurge: "1", maxUnavailable: 101%}}}}
- Deployment: {spec: {strategy: {type: Recreate, rollingUpdate: {}}}}
- ReplicaSet: {spec: {selector: {matchLabels: null}}}
- ReplicationController: {spec: {selector: {app: b}}}
- DaemonSet: {spec: {selector: null}}
- DaemonSet: {spec: {updateStrategy: {rollingUpdate: {maxSurge: 1}}}}
- StatefulSet: {metadata: {name: a.b}, spec: {podManagementPolicy: parallel, ordinals: {start: -1}}}
- StatefulSet: {spec: {volumeClaimTemplates: [{metadata: {name: data}}]}}
- Job: {spec: {parallelism: -1, completionMode: Indexed, template: {spec: {restartPolicy: null}}}}
- CronJob: {spec: {schedule: "* * *", concurrencyPolicy: allow}}
- CronJob: {spec: {schedule: "@dayly"}}
- CronJob: {spec: {timeZone: America/Argentina/Salta}}
- CronJob: {spec: {timeZone: Europe/Pariss}}
- CronJob: {spec: {timeZone: Local}}
- CronJob: {spec: {timeZone: ""}}
- Service: {metadata: {name: 1a}, spec: {ports: [{port: 80}, {port: 0, name: b}]}}
- Service: {spec: {clusterIP: null}}
- PodDisruptionBudget: {spec: {minAvailable: -1, maxUnavailable: 200%, unhealthyPodEvictionPolicy: x}}
- Node: {spec: {taints: [{key: a}, {key: b, effect: Never}, {key: c, value: d e, effect: NoSchedule}, {key: c, effect: NoSchedule}]}, status: {capacity: {pods: 0.5, cpu: -1}}}
- Namespace: {metadata: {name: a.b}}
- LimitRange: {spec: {limits: [{type: Container, min: {cpu: 2}, max: {cpu: 1}}, {type: Pod, default: {cpu: 1}}, {type: Pod}, {type: container}]}}
- PriorityClass: {value: 1000000001, preemptionPolicy: never}
- PriorityClass: {metadata: {name: system-a}}
- RuntimeClass: {handler: A, overhead: {podFixed: {cpu: -1}}}
- StorageClass: {provisioner: null, volumeBindingMode: Later, reclaimPolicy: Recycle}
- CSINode: {spec: {drivers: [{name: a, allocatable: {count: -1}}]}}
- PersistentVolume: {spec: {accessModes: null, capacity: {cpu: 1, storage: null}, hostPath: null}}
- PersistentVolume: {spec: {hostPath: null, local: {path: /a}, accessModes: [RWO]}}
- PersistentVolumeClaim: {spec: {accessModes: [ReadWriteOncePod, ReadWriteOnce], resources: {requests: {storage: 0}}}}
---
# Classes
given:
- PriorityClass: {globalDefault: true, preemptionPolicy: Never}
- RuntimeClass: {overhead: {podFixed: {cpu: 250m}}, scheduling: {nodeSelector: {vm: "yes"}, tolerations: [{key: vm, operator: Exists}]}}
- StorageClass: {metadata: {annotations: {storageclass.kubernetes.io/is-default-class: "true"}}}
cases:
- pod: {}
- pod: {runtimeClassName: a, nodeSelector: {disk: ssd}, tolerations: [{key: vm, operator: Equal, value: x}]}
- pod: {runtimeClassName: a, tolerations: [{key: vm, value: x}]}
- pod: {runtimeClassName: a, nodeSelector: {vm: "no"}}
- pod: {runtimeClassName: a, overhead: {cpu: 1}}
- PriorityClass: {metadata: {name: b}, globalDefault: true}
- PersistentVolumeClaim: {}
- PersistentVolumeClaim: {spec: {storageClassName: ""}}
---
# A LimitRange
given:
- LimitRange:
    spec:
      limits:
      - {type: Container, default: {cpu: 500m, memory: 1Gi}, defaultRequest: {cpu: 250m}, min: {cpu: 100m}, max: {cpu: 2}, maxLimitRequestRatio: {cpu: 4}}
      - {type: Pod, max: {memory: 3Gi}}
      - {type: PersistentVolumeClaim, max: {storage: 1Mi}}
cases:
- pod: {initContainers: [{name: i, image: a, resources: {limits: {cpu: 1}}}]}
- pod: {resources: {limits: {cpu: 2}}}
- container: {resources: {requests: {cpu: 1}}}
- container: {resources: {requests: {cpu: 50m}}}
- container: {resources: {limits: {cpu: 3, memory: 4Gi}}}
- PersistentVolumeClaim: {}
---
# Updates
cases:
- {pod: {}, update: {metadata: {labels: {a: b}}}}
- {pod: {}, update: {spec: {containers: [{name: c, image: other}], priority: null}, status: {phase: Running}}}
- {pod: {}, update: {spec: {nodeSelector: {a: b}}}}
- {pod: {}, update: {spec: {tolerations: null}}}
- {pod: {tolerations: [{key: a}]}, update: {spec: {tolerations: [{key: b}]}}}
- {pod: {}, update: {spec: {schedulingGates: [{name: a}]}}}
- {pod: {schedulingGates: [{name: a}]}, update: {spec: {schedulingGates: null, nodeSelector: {a: b}}}}
- {pod: {schedulingGates: [{name: a}], nodeSelector: {a: b}}, update: {spec: {nodeSelector: {a: c}}}}
- {Deployment: {}, update: {spec: {replicas: 3}}}
- {Deployment: {}, update: {spec: {selector: {matchLabels: {app: b}}, template: {metadata: {labels: {app: b}}}}}}
- {DaemonSet: {}, update: {spec: {template: {spec: {nodeSelector: {a: b}}}}}}
- {StatefulSet: {}, update: {spec: {serviceName: b}}}
- {Job: {}, update: {spec: {completions: 2}}}
- {Job: {spec: {suspend: true}}, update: {spec: {template: {spec: {nodeSelector: {a: b}}}}}}
- {PriorityClass: {}, update: {value: 6}}
- {StorageClass: {}, update: {provisioner: b, volumeBindingMode: WaitForFirstConsumer}}
- {PersistentVolumeClaim: {}, update: {spec: {accessModes: [ReadWriteMany]}}}
- {Node: {}, update: {spec: {unschedulable: true}}}
