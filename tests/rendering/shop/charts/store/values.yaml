replicas: 2
memory: 32Mi
