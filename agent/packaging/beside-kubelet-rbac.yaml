# All that `berth agent --beside-kubelet` needs, for one node. Put the node's name in, and apply it:
#   sed 's/NODE_NAME/worker-1/' beside-kubelet-rbac.yaml | kubectl apply -f -
apiVersion: v1
kind: ServiceAccount
metadata:
  name: berth-NODE_NAME
  namespace: kube-system
---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
metadata:
  name: berth-NODE_NAME
  namespace: kube-system
  annotations:
    kubernetes.io/service-account.name: berth-NODE_NAME
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: berth-NODE_NAME
rules:
  - apiGroups: [""]
    resources: [nodes]
    resourceNames: ["NODE_NAME"]
    verbs: [list, watch, patch]
  - apiGroups: [""]
    resources: [nodes/status]
    resourceNames: ["NODE_NAME"]
    verbs: [patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: berth-NODE_NAME
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: berth-NODE_NAME
subjects:
  - kind: ServiceAccount
    name: berth-NODE_NAME
    namespace: kube-system
