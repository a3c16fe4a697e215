web:
  replicas: 3
  resources:
    requests:
      memory: 256Mi
