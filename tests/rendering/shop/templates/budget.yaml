apiVersion: policy/{{ .Capabilities.APIVersions.Has "policy/v1/PodDisruptionBudget" | ternary "v1" "v1beta1" }}
kind: PodDisruptionBudget
metadata:
  name: {{ .Release.Name }}-web
spec:
  maxUnavailable: {{ .Values.budget.maxUnavailable }}
  selector:
    matchLabels: {app: web}
