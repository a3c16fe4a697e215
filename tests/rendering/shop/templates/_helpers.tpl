{{/*
Where the pods of one part may go.
*/}}
{{- define "shop.placement" -}}
{{- with .tolerations }}
tolerations:
  {{- toYaml . | nindent 2 }}
{{- end }}
terminationGracePeriodSeconds: 20
{{- end }}

{{- define "shop.selector" -}}
{{ toYaml (get .all .part).selector }}
{{- end }}
