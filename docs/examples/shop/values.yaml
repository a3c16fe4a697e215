replicas: 2
cpu: 500m
minAvailable: 1
