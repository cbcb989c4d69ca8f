#!/usr/bin/env bash
# Plays each game and demo for a long time under gauge.c, and fails if its memory does not level off.
set -uo pipefail

usage() {
    echo "usage: $0 BUILD_FOLDER [--ticks=N] [--window] [RUN...]" >&2
    echo "  --ticks=N  for each run, up to 100000, and not as many as take a few seconds" >&2
    echo "  --window   draw every frame on the display, and not headless" >&2
    echo "  RUN        any of: ${runs[*]}" >&2
    exit 2
}

runs=(leak swarm physics showcase ui arena space autopilot tomb)
[[ -d ${1-}/bin ]] || usage
build=$(realpath "$1") tests=$(realpath "$(dirname "$0")/..") ticks='' shown=(--headless) chosen=()
for argument in "${@:2}"; do
    case $argument in
    --ticks=*) ticks=${argument#*=} ;;
    --window) shown=(--size 320x180) ;;
    *) if [[ " ${runs[*]} " == *" $argument "* ]]; then chosen+=("$argument"); else usage; fi ;;
    esac
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch XDG_CACHE_HOME=$scratch XDG_STATE_HOME=$scratch
export ALSOFT_DRIVERS=null

# repeat PERIOD: the input script on standard input, again every PERIOD ticks.
repeat() {
    awk -v period="$1" '
        match($0, /tick: [0-9]+/) { at[++n] = substr($0, RSTART + 6, RLENGTH - 6); rest[n] = substr($0, RSTART + RLENGTH) }
        END { for (t = 0; t < 100000; t += period) for (i = 1; i <= n; i++) print "- {tick: " t + at[i] rest[i] }
    ' >"$scratch/input.yaml"
}

# fidget ACTION...: an input script that holds each action in turn, for 50 ticks of every 40, so that they overlap.
fidget() {
    local tick=1 action
    for action; do
        printf -- '- {tick: %d, hold: %s}\n- {tick: %d, release: %s}\n' $tick "$action" $((tick + 50)) "$action"
        ((tick += 40))
    done | repeat $((40 * $#))
}

# soak TICKS PROGRAM ARGUMENT...: prints the gauge's verdict, and everything if the program fails.
soak() {
    LD_PRELOAD=$build/tests/libsoak_gauge.so "$build/bin/$2" "${@:3}" "${shown[@]}" --ticks "${ticks:-$1}" >"$scratch/log" 2>&1
    local status=$?
    if ((status == 0 || status == 3)); then grep ' ticks; ' "$scratch/log"; else tail "$scratch/log"; fi
    return $status
}

play() {
    local input=(--input "$scratch/input.yaml")
    case $1 in
    leak)
        # The smallest block there is must be noticed.
        SOAK_LEAK=1 soak 10000 tern demo showcase
        (($? == 3)) && echo "      as it should, with a planted leak"
        ;;
    swarm) soak 3000 tern demo swarm ;;
    physics) fidget forward throw turn jump right throw run crouch && soak 30000 tern demo physics "${input[@]}" ;;
    showcase) soak 100000 tern demo showcase ;;
    ui) fidget turn stomp && soak 100000 tern demo ui "${input[@]}" ;;
    arena) soak 100000 tern demo arena --play --bot ;;
    space)
        fidget throttle_full stage yaw hold next_hold rcs shift_y next_craft warp_faster warp_stop pitch roll
        SOAK_SCENARIOS=launch:1440,vehicles:960,orbit:480,lander:960,nbody:480,terrain:240,builder:240 \
            soak 24000 tern-space launch "${input[@]}"
        ;;
    autopilot) SOAK_SCENARIOS=auto-orbit:40000 soak 100000 tern-space auto-orbit ;;
    tomb) repeat 18300 <"$tests/tomb/game.input.yaml" && soak 100000 tern-tomb "${input[@]}" ;;
    esac
}

status=0
((${#chosen[@]})) || chosen=("${runs[@]}")
for run in "${chosen[@]}"; do
    printf '%s: ' "$run"
    play "$run" || status=1
done
exit $status
