resources: [web.yaml, worker.yaml]
configMapGenerator:
  - name: settings
    literals: [a=b]
