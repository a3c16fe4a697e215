apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {tier: web}
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec: # pod
      nodeSelector:
        pool: general
      containers:
        - name: web
          image: web:1
          resources:
            requests:
              cpu: 100m
              memory: 64Mi
