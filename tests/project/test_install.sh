# shellcheck shell=bash
# test_install.sh SCRATCH BUILD_FOLDER on|off: the archive is the install, and works wherever it is unpacked.
# A BUILD_FOLDER that does not exist is built first.
source "$(dirname "$0")/common.sh"

if [[ ! -d $1 ]]; then
    cmake -S "$root" -B "$1" -DCMAKE_BUILD_TYPE=None -DTERN_BUILD_TESTS=OFF -DTERN_BUILD_EXAMPLES=OFF \
        "-DTERN_PHYSICS=$PHYSICS" "-DJolt_DIR=$JOLT_DIR"
    cmake --build "$1"
fi
cmake --install "$1" --prefix installed >/dev/null
cpack --config "$1/CPackConfig.cmake" -B "$work/packed"
prefix="$work/moved here"
mkdir "$prefix"
tar -xzf packed/tern-*.tar.gz -C "$prefix" --strip-components=1
diff <(cd installed && find . | sort) <(cd "$prefix" && find . | sort)
rm -rf installed packed

diff -r "$root/include" "$prefix/include"
cmp "$root/LICENSE" "$prefix/share/doc/tern/LICENSE"
cmp "$root/examples/robot.glb" "$prefix/share/doc/tern/examples/robot.glb"
grep -q Bitstream "$prefix/share/doc/tern/LICENSE.DejaVu"
if grep -rF "$root" "$prefix"/lib* --include='*.cmake' --include='*.pc'; then
    fail "the package names the source folder"
fi

version=$(sed -n 's/^#define TERN_VERSION "\(.*\)"/\1/p' "$root/include/tern/core/base.h")
equals "$("$prefix/bin/tern" --version)" "tern $version"
contains "$(find "$prefix" -name tern.pc -exec cat {} +)" "Version: $version"
if command -v ldd >/dev/null; then
    equals "$(ldd "$prefix/bin/tern" | grep libtern | grep -vF "$prefix")" ""
fi

check_install "$prefix" "$2"

# A new game finds the install by itself, and the notices that it will pack.
"$prefix/bin/tern" new game
cmake -S game -B game/build
contains "$(<game/build/tern/game.cmake)" "ENGINE_NOTICES [==[$prefix/"
cmp "$root/LICENSE" "$(find "$prefix" -path '*/notices/LICENSE')"
