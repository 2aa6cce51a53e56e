#!/usr/bin/env bash
# What a cluster gains and costs, on one Linux machine with two idle cores.
#
#     benches/cluster.sh GAME [MIB [RUNS]]
#
# Every process has one thread and MIB of memory. The work lies under $TMPDIR.
set -euo pipefail
cd "$(dirname "$0")/.."
game=$1 memory=${2:-512} runs=${3:-3}

cargo build --quiet --release --features cluster --example tablebase
program=${CARGO_TARGET_DIR:-target}/release/examples/tablebase
folder=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$folder"' EXIT

# Starts a build to the file $1, with the remaining arguments.
start() {
    "$program" build "$game" "$folder/$1" --threads 1 --memory "$memory" "${@:2}" >"$folder/$1.out" &
    started+=($!)
}
alone() { start alone; }
side_by_side() { start left && start right; }
cluster() {
    seq -f '127.0.0.1:%g' 7400 $((7399 + $1)) >"$folder/hosts"
    for process in $(seq 0 $(($1 - 1))); do
        start "cluster$process" --hosts "$folder/hosts" --process "$process"
    done
}
finish() { for build in "${started[@]}"; do wait "$build"; done; }
time_of() {
    local began=${EPOCHREALTIME/./} started=()
    "$@" && finish
    echo $(((${EPOCHREALTIME/./} - began) / 1000))
}
sent() { cat /sys/class/net/lo/statistics/tx_bytes; }
median() { printf '%s\n' "$@" | sort -n | sed -n "$((($# + 1) / 2))p"; }

for _ in $(seq "$runs"); do
    one+=("$(time_of alone)") two+=("$(time_of side_by_side)")
    before=$(sent) shared+=("$(time_of cluster 2)") sent_by_2=$(($(sent) - before))
    cmp "$folder/alone" "$folder/cluster0"
done
echo "milliseconds alone: ${one[*]}; two side by side: ${two[*]}; two processes: ${shared[*]}"

# The largest size of each work folder. Its files grow, and do not shrink.
before=$(sent) started=() largest=(0 0 0 0)
cluster 4
while kill -0 "${started[0]}" 2>/dev/null; do
    for process in 0 1 2 3; do
        bytes=$(du -sb "$folder/cluster$process.$process-of-4.work" 2>/dev/null | cut -f1) || true
        largest[process]=$((${bytes:-0} > largest[process] ? bytes : largest[process]))
    done
    sleep 0.1
done
finish
sent_by_4=$(($(sent) - before))
cmp "$folder/alone" "$folder/cluster0"

awk -v one="$(median "${one[@]}")" -v two="$(median "${two[@]}")" -v shared="$(median "${shared[@]}")" \
    -v sent_by_2="$sent_by_2" -v sent_by_4="$sent_by_4" -v folders="${largest[*]}" '
    /^positions:/ {
        printf "gain side by side: %.2f; of two processes: %.2f, or %.0f%% of it\n",
            2 * one / two, one / shared, 50 * two / shared
        for (process = split(folders, bytes); process > 0; process--) {
            all += bytes[process]
            most = bytes[process] > most ? bytes[process] : most
        }
        printf "work files of four: %.0f MB, %.1f bytes a position; largest share: %.1f%%\n",
            all / 1e6, all / $2, 100 * most / all
        printf "bytes sent for each of %s positions: %.1f by two, %.1f by four\n",
            $2, sent_by_2 / $2, sent_by_4 / $2
    }' "$folder/alone.out"
