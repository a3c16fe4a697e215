apiVersion: apps/v1 # web
kind: Deployment
metadata:
  name: {{ .Release.Name }}-web
spec:
  replicas: {{ .Values.web.replicas }}
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec: # web
      {{- include "shop.placement" .Values.web | nindent 6 }}
      {{- with .Values.web.spread }}
      topologySpreadConstraints:
{{ toYaml . | indent 6 }}
      {{- end }}
      containers:
      - name: {{ .Values.proxy.name }}
        image: shop
        resources:
          requests:
            {{- $proxy := .Values.proxy }}
            cpu: {{ $proxy.cpu | quote }}
            memory: {{ .Values.proxy.megabytes }}Mi
      - name: {{ .Values.web.name }}
        image: shop
        resources: {{- toYaml .Values.web.resources | nindent 10 }}
---
apiVersion: apps/v1 # worker
kind: Deployment
metadata:
  name: {{ .Release.Name }}-worker
spec:
  replicas: {{ .Values.worker.replicas }}
  selector:
    matchLabels: {app: worker}
  template:
    metadata:
      labels: {app: worker}
    spec:
      affinity:
        {{- tpl .Values.worker.affinity . | nindent 8 }}
      nodeSelector:
        {{- include "shop.selector" (dict "all" .Values "part" "worker") | nindent 8 }}
      containers:
        - name: worker
          image: worker
          resources:
            requests:
              {{- if gt (int .Values.worker.replicas) 5 }}
              cpu: 50m
              {{- else }}
              cpu: 100m # worker
              {{- end }}
