# shellcheck shell=bash
# Shared by the project's test scripts. Takes the first argument as a scratch folder, empties it and enters it.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=${1:?the first argument is a scratch folder}
shift
rm -rf "$work"
mkdir -p "$work"
cd "$work"

fail() {
    printf 'FAILED: %s\n' "$*" >&2
    exit 1
}

contains() { [[ $1 == *"$2"* ]] || fail "expected '$2' in: $1"; }
lacks() { [[ $1 != *"$2"* ]] || fail "did not expect '$2' in: $1"; }
equals() { [[ $1 == "$2" ]] || fail "expected '$2', not '$1'"; }

# check_programs FOLDER on|off: runs what outside/ builds, and says whether it should have the debug checks.
# PHYSICS names the library that it should run on.
check_programs() {
    equals "$("$1/server")" "sin 30 = 0.500, debug $2"
    contains "$("$1/falling" | tr JB jb)" "-9.81 m/s on $PHYSICS"
    contains "$("$1/game" 2>&1)" "tern: no window: "
    [[ ! -e $1/cinema ]] || contains "$("$1/cinema" 2>&1)" "the film is skipped"
}

# check_install PREFIX on|off: builds outside/ against an install, with CMake and with pkg-config.
check_install() {
    local prefix=$1 debug=$2 folder=$work/by-cmake
    # The program's own build type must not decide TERN_DEBUG.
    cmake -S "$root/tests/project/outside" -B "$folder" "-DCMAKE_PREFIX_PATH=$prefix" \
        "-DCMAKE_BUILD_TYPE=$([[ $debug == on ]] && echo Release || echo Debug)"
    cmake --build "$folder"
    contains "$(<"$folder/compile_commands.json")" -ffp-contract=off
    check_programs "$folder" "$debug"
    equals "$("$folder/embedded")" "Hello from a file."

    local pair flags found=("$prefix"/lib*/pkgconfig "$prefix"/lib/*/pkgconfig)
    mkdir by-pkg-config
    for pair in server:tern-sim falling:tern-sim game:tern cinema:tern-video; do
        [[ $pair != cinema:* || -e $folder/cinema ]] || continue
        # pkg-config escapes spaces with backslashes, which `read` is left to undo.
        # shellcheck disable=SC2162
        read -a flags < <(IFS=: && PKG_CONFIG_PATH="${found[*]}" pkg-config --cflags --libs "${pair#*:}")
        contains "${flags[*]}" -ffp-contract=off
        "$CC" "$root/tests/project/outside/${pair%:*}.c" "${flags[@]}" -o "by-pkg-config/${pair%:*}"
    done
    check_programs by-pkg-config "$debug"

    # Jolt is the install's own copy or the system's, and never the one that the engine was built with.
    local jolt
    for folder in "$folder" by-pkg-config; do
        jolt=$(ldd "$folder/falling" | sed -n 's/.*libJolt.* => \(.*\) (0x.*/\1/p')
        [[ ! $jolt || $jolt == "$prefix"/* || $jolt == /usr/* || $jolt == /lib* ]] || fail "$folder loads $jolt"
    done
}
