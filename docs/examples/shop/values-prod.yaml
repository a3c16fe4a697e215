replicas: 2
minAvailable: 2
