apiVersion: v1
kind: Pod
metadata: {name: shop}
spec:
  containers: [{name: shop, image: shop}]
  tolerations:
    - {key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 60}
