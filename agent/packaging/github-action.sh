# The one step of action.yml, whose inputs come in variables. bash runs it.
set -euo pipefail

work=$(mktemp -d "$RUNNER_TEMP/berth.XXXXXX")

# Sets `program`.
install_program() {
  program=berth
  if [ -z "$BERTH_TARBALL" ]; then
    command -v berth >/dev/null && return
    echo "berth is not on PATH. Install it in an earlier step, or give the input 'tarball'." >&2
    return 1
  fi
  case $BERTH_TARBALL in
    http://* | https://*)
      [ -n "$BERTH_SHA256" ] || { echo "The address of a tarball needs the input 'sha256'." >&2 && return 1; }
      curl --fail --silent --show-error --location --retry 3 --output "$work/tarball" "$BERTH_TARBALL" || return
      ;;
    *) cp -- "$BERTH_TARBALL" "$work/tarball" || return ;;
  esac
  if [ -n "$BERTH_SHA256" ] && [ "$(sha256sum <"$work/tarball")" != "$BERTH_SHA256  -" ]; then
    echo "The tarball does not have the checksum in the input 'sha256'." >&2
    return 1
  fi
  program=$work/bin/berth
  tar -C "$work" --strip-components=1 -xzf "$work/tarball"
}

# Adds the flag once for each line of the input.
add() {
  local line
  while read -r line; do
    [ -z "$line" ] || flags+=("$1=$line")
  done <<<"$2"
}

flags=()
add --change "$BERTH_CHANGE"
changes=${#flags[@]}
add --filename "$BERTH_SNAPSHOT"
add --values "$BERTH_VALUES"
add --set "$BERTH_SET"
add --release "$BERTH_RELEASE"
add --namespace "$BERTH_NAMESPACE"
add --fail-on "$BERTH_FAIL_ON"
add --baseline "$BERTH_BASELINE"
add --accept "$BERTH_ACCEPT"

check() {
  # GitHub does not enforce `required`, and with no change Berth would answer another question.
  [ "$changes" -gt 0 ] || { echo "The input 'change' is empty." >&2 && return 2; }
  install_program || return 1
  "$program" check "${flags[@]}" -o github --write "markdown=$work/berth.md" --write "sarif=$work/berth.sarif"
}

status=0
check 2>"$work/errors" || status=$?

# An error may quote a manifest, in which a line could pass for a command to the runner.
if [ -s "$work/errors" ]; then
  token=$(od -An -N16 -tx8 /dev/urandom | tr -d ' ')
  echo "::stop-commands::$token"
  cat "$work/errors"
  printf '\n::%s::\n' "$token"
fi

echo "status=$status" >>"$GITHUB_OUTPUT"
if [ -s "$work/berth.md" ]; then
  cat "$work/berth.md" >>"$GITHUB_STEP_SUMMARY"
  printf '%s\n' "markdown=$work/berth.md" "sarif=$work/berth.sarif" >>"$GITHUB_OUTPUT"
fi
exit "$status"
