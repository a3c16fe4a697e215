web:
  replicas: 3
