apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ .Chart.Name }}
  namespace: {{ .Release.Namespace }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: store}
  template:
    metadata:
      labels: {app: store}
    spec:
      nodeSelector:
        pool: {{ $.Values.global.pool }}
      containers:
        - name: store
          image: store
          resources:
            requests:
              memory: {{ .Values.memory }}
