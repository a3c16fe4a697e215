apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ .Release.Name }}-web
spec:
  maxUnavailable: {{ .Values.budget.maxUnavailable }}
  selector:
    matchLabels: {app: web}
