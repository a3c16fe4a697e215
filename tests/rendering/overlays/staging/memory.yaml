apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      containers:
        - name: web
          resources:
            requests:
              memory: 128Mi
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: worker}
spec:
  template:
    spec:
      nodeSelector: null
      containers:
        - name: proxy
          image: proxy
        - name: worker
          resources:
            requests:
              memory: 96Mi
