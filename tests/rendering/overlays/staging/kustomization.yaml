resources: [../base]
components: [../spread]
namePrefix: shop-
patches:
  - path: memory.yaml
