apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
  labels: {tier: worker}
spec:
  replicas: 2
  selector:
    matchLabels: {app: worker}
  template:
    metadata:
      labels: {app: worker}
    spec: # pod
      nodeSelector:
        pool: general
      containers:
        - name: worker
          image: worker:1
          resources:
            requests:
              cpu: 100m
              memory: 64Mi
