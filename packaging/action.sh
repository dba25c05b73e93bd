#!/usr/bin/env bash
# The step of action.yml: builds caplint from the action's own checkout, lints, and sums up a pull request.
set -euo pipefail

caplint=$RUNNER_TEMP/caplint
go build -C "$GITHUB_ACTION_PATH" -o "$caplint" ./cmd/caplint

cluster=()
[ -z "$INPUT_HADOOP" ] || cluster+=("--hadoop=$INPUT_HADOOP")
while read -r group; do
  [ -z "$group" ] || cluster+=("--nodes=$group")
done <<<"$INPUT_NODES"

# summarise writes the diff of each config that lint found. It is for the reviewer, and fails nothing.
summarise() {
  # The usual checkout holds one commit.
  git cat-file -e "$BASE_SHA^{commit}" 2>/dev/null || git fetch --quiet --no-tags --depth=1 origin "$BASE_SHA" || true
  local config pick status
  while IFS= read -r config; do
    # FILE#NAME is one of several configs in a file.
    pick=()
    [ -e "$config" ] || { pick=("--select=$config") && config=${config%%#*}; }
    status=0
    "$caplint" diff "--git=$BASE_SHA" --format=markdown ${cluster[@]+"${cluster[@]}"} ${pick[@]+"${pick[@]}"} -- "$config" \
      2>"$RUNNER_TEMP/caplint.err" </dev/null || status=$?
    # Indented, the message is shown as it stands.
    [ "$status" -lt 2 ] || { printf 'Not compared with the base:\n\n' && sed 's/^/    /' "$RUNNER_TEMP/caplint.err"; }
    echo
  done < <(jq -r '.configs[].path' "$RUNNER_TEMP/caplint.json")
}

args=(lint --format github "--fail-on=$INPUT_FAIL_ON" "--output=json=$RUNNER_TEMP/caplint.json" ${cluster[@]+"${cluster[@]}"})
[ -z "$INPUT_SARIF" ] || args+=("--output=sarif=$INPUT_SARIF")
args+=(--)
while read -r path; do
  [ -z "$path" ] || args+=("$path")
done <<<"$INPUT_PATH"

status=0
"$caplint" "${args[@]}" || status=$?
if [ "${INPUT_DIFF:-}" = true ] && [ -n "${BASE_SHA:-}" ] && [ "$status" -lt 2 ]; then
  summarise >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"
