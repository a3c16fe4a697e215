apiVersion: v1
kind: Pod
metadata: {name: api}
spec:
  nodeSelector: {disk: ssd}
  containers: [{name: api, image: shop/api, resources: {requests: {cpu: 2500m}}}]
