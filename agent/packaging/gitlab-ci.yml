# A job that applies a change to a copy of a Kubernetes cluster, and fails if the cluster gets worse.
# Include this file, and extend `.berth-check`. "Berth in CI", in the manual, has an example.
#
# The job's image needs a POSIX shell, and helm or kustomize for what is to be rendered. It needs berth too, unless
# BERTH_TARBALL is set. A variable may have several lines, each of which is one value.
#
#   BERTH_CHANGE     Manifests, charts or kustomizations to apply. It is required.
#   BERTH_SNAPSHOT   What `berth snapshot` wrote. Without it, Berth reads the current context of the kubeconfig.
#   BERTH_VALUES, BERTH_SET, BERTH_RELEASE, BERTH_NAMESPACE, BERTH_FAIL_ON, BERTH_BASELINE, BERTH_ACCEPT
#                    The flags of `berth check` with those names.
#   BERTH_TARBALL    The path or the address of a berth-VERSION-linux-ARCH.tar.gz. An address needs curl.
#   BERTH_SHA256     The checksum of the tarball. An address needs it.
.berth-check:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - |
      refuse() {
        echo "$1" >&2
        exit 2
      }
      if [ -n "${BERTH_TARBALL-}" ]; then
        work=$(mktemp -d)
        case $BERTH_TARBALL in
          http://* | https://*)
            [ -n "${BERTH_SHA256-}" ] || refuse "The address of a tarball needs BERTH_SHA256."
            curl --fail --silent --show-error --location --retry 3 --output "$work/tarball" "$BERTH_TARBALL"
            ;;
          *) cp -- "$BERTH_TARBALL" "$work/tarball" ;;
        esac
        if [ -n "${BERTH_SHA256-}" ] && [ "$(sha256sum <"$work/tarball")" != "$BERTH_SHA256  -" ]; then
          refuse "The tarball does not have the checksum in BERTH_SHA256."
        fi
        tar -C "$work" --strip-components=1 -xzf "$work/tarball"
        PATH=$work/bin:$PATH
      fi
    - |
      [ -n "${BERTH_CHANGE-}" ] || refuse "BERTH_CHANGE is empty."
      set --
      for variable in "change=$BERTH_CHANGE" "filename=${BERTH_SNAPSHOT-}" "values=${BERTH_VALUES-}" \
        "set=${BERTH_SET-}" "release=${BERTH_RELEASE-}" "namespace=${BERTH_NAMESPACE-}" \
        "fail-on=${BERTH_FAIL_ON-}" "baseline=${BERTH_BASELINE-}" "accept=${BERTH_ACCEPT-}"; do
        while read -r line; do
          [ -z "$line" ] || set -- "$@" "--${variable%%=*}=$line"
        done <<END
      ${variable#*=}
      END
      done
      berth check "$@" --write markdown=berth.md --write sarif=berth.sarif
  artifacts:
    when: always
    expose_as: Berth
    paths: [berth.md, berth.sarif]
