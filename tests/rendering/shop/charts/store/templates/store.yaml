apiVersion: apps/v1
{{- if .Values.everywhere }}
kind: DaemonSet
{{- else if .Values.stateless }}
kind: Deployment
{{- else }}
kind: StatefulSet
{{- end }}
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
