apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment, labelSelector: tier=web}
    patch: |-
      - op: add
        path: /spec/template/spec/nodeSelector/kubernetes.io~1os
        value: linux
      - op: replace
        path: /spec/template/spec/containers/0/resources/requests/cpu
        value: 100m
