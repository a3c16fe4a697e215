resources: [../staging]
namespace: prod
nameSuffix: -eu
replicas:
  - name: shop-web
    count: 3
images:
  - name: web
    newTag: "2"
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: shop-web}
      spec:
        template:
          spec:
            containers:
              - name: web
                resources:
                  requests:
                    memory: 256Mi
