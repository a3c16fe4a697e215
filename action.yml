name: Berth
description: Applies a change to a copy of a Kubernetes cluster, and fails if the cluster gets worse.

inputs:
  change:
    description: Manifests, charts or kustomizations to apply, one path to a line.
    required: true
  snapshot:
    description: What `berth snapshot` wrote. Without it, Berth reads the current context of the kubeconfig.
  values:
    description: A chart's files of values, one to a line.
  set:
    description: A chart's values as KEY=VALUE, one to a line.
  release:
    description: A chart's release. The default is the chart's name.
  namespace:
    description: The namespace of objects that name none.
  fail-on:
    description: What fails the step, such as `warning` or `outage>30s`. An error always does.
  baseline:
    description: A file of accepted findings, from `berth check -o baseline`.
  accept:
    description: The reasons of the gaps for which Berth takes its own reading, such as `webhook,operator`.
  tarball:
    description: The path or the address of a berth-VERSION-linux-ARCH.tar.gz. Without it, `berth` must be on PATH.
  sha256:
    description: The checksum of the tarball. An address needs it.

outputs:
  status:
    description: Berth's exit status. 0 passes, 3 fails, 4 cannot tell, and any other is an error.
    value: ${{ steps.check.outputs.status }}
  markdown:
    description: The path of the report, for a comment. It is empty after an error.
    value: ${{ steps.check.outputs.markdown }}
  sarif:
    description: The path of the findings as SARIF. It is empty after an error.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: check
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/agent/packaging/github-action.sh"
      env:
        BERTH_CHANGE: ${{ inputs.change }}
        BERTH_SNAPSHOT: ${{ inputs.snapshot }}
        BERTH_VALUES: ${{ inputs.values }}
        BERTH_SET: ${{ inputs.set }}
        BERTH_RELEASE: ${{ inputs.release }}
        BERTH_NAMESPACE: ${{ inputs.namespace }}
        BERTH_FAIL_ON: ${{ inputs.fail-on }}
        BERTH_BASELINE: ${{ inputs.baseline }}
        BERTH_ACCEPT: ${{ inputs.accept }}
        BERTH_TARBALL: ${{ inputs.tarball }}
        BERTH_SHA256: ${{ inputs.sha256 }}
