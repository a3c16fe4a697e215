global:
  pool: general
web:
  name: web
  replicas: 2 # web
  resources:
    requests:
      cpu: 100m # web
      memory: 128Mi # web
  spread: []
  tolerations:
    - {key: spot, operator: Exists}
proxy:
  name: proxy
  megabytes: 64
  cpu: 100m # proxy
worker:
  replicas: 2 # worker
  affinity: |
    nodeAffinity: {}
  selector:
    kubernetes.io/os: linux
budget:
  maxUnavailable: 1
cache:
  memory: 96Mi
