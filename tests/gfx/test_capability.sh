# shellcheck shell=bash
# test_capability.sh SCRATCH SOURCE COMPILER [FLAG...]: a capability that the device does not answer must not compile.
set -eu
scratch=$1 source=$2
shift 2

compile() {
    "$@" -std=c11 -fsyntax-only -I"$scratch" -I"$source/include" "$source/src/gfx/capability.c" 2>&1
}

mkdir -p "$scratch/tern/gfx"
cp "$source/include/tern/gfx/device.h" "$scratch/tern/gfx/device.h"
compile "$@"
sed 's/TERN_CAP_COUNT,/TERN_CAP_UNANSWERED, &/' "$source/include/tern/gfx/device.h" >"$scratch/tern/gfx/device.h"
if output=$(compile "$@"); then
    echo "a capability with no answer compiled"
    exit 1
fi
grep 'error.*TERN_CAP_UNANSWERED' <<<"$output"
