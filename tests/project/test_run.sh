# shellcheck shell=bash
# The logic of ./run, on a make-believe machine: its PATH holds a few real utilities and mocks of everything else.
source "$(dirname "$0")/common.sh"

project="$work/my project"
export MOCK=$work/machine

# Every mock is this script, under another name. A package is installed when $MOCK/packages has a file of its name.
cat >mock <<'END'
#!/bin/bash
name=${0##*/}
echo "$name $*" >>"$MOCK/log"
[[ ! -e $MOCK/broken-$name-$1 ]] || exit 100
case $name in
id) echo "${MOCK_UID:-0}" ;;
sudo) exec "$@" ;;
dpkg) [[ -e $MOCK/packages/$2 ]] && printf 'Name\nii  %s\n' "$2" ;;
pkg-config)
    package=${2#lib}
    package=${package/freetype2/freetype}
    package=${package/vorbisfile/vorbis}
    [[ -e $MOCK/packages/lib${package%%-*}-dev || -e $MOCK/packages/$package-dev ||
        -e ${PKG_CONFIG_PATH%%:*}/$2.pc ]] ;;
apt-get)
    echo "apt-get is talking"
    cat >/dev/null
    [[ $* != *" install "* ]] || for package; do
        [[ ! -e $MOCK/unknown-$package ]] || exit 100
        [[ $package == -* || -e $MOCK/useless-$package ]] || : >"$MOCK/packages/$package"
        [[ $package != ninja-build ]] || ln -s "$0" "$MOCK/bin/ninja"
        [[ $package != make ]] || ln -s "$0" "$MOCK/bin/make"
    done ;;
micromamba | conda) if [[ $* == *entt ]]; then mkdir -p "$5/include/entt"; else "$MOCK/../plant-jolt" "$5" 5 JPH_USE_AVX2; fi ;;
cmake)
    echo "cmake is talking"
    if [[ $1 == -S ]]; then
        folder=$2/build
        [[ ! $* =~ --preset\ (asan|tsan) ]] || folder+=-${BASH_REMATCH[1]}
        mkdir -p "$folder/bin"
        for setting in "-DCMAKE_HOME_DIRECTORY:INTERNAL=$2" "$@"; do
            [[ $setting == -D* ]] || continue
            setting=${setting#-D}
            [[ $setting == *:INTERNAL=* ]] || setting=${setting/=/:STRING=}
            printf '%s\n' "$(grep -sv "^${setting%%:*}:" "$folder/CMakeCache.txt")" "$setting" >"$folder/CMakeCache.txt"
        done
        ln -sf "$0" "$folder/bin/tern" && ln -sf "$0" "$folder/bin/tern-bench"
        [[ ! -e $MOCK/bad-configuration ]] && : >"$folder/build.ninja"
    fi ;;
tern | tern-bench | ball)
    printf '%s in %s:' "$name" "${PWD##*/}" && printf ' [%s]' "$@" && cat
    exit "${MOCK_STATUS:-0}" ;;
esac
END
cat >plant-jolt <<'END'
#!/bin/bash
# plant-jolt PREFIX MINOR_VERSION MACRO
mkdir -p "$1/include/Jolt/Core" "$1/lib/cmake/Jolt"
printf '#define JPH_VERSION_%s\n' 'MAJOR 5' "MINOR $2" >"$1/include/Jolt/Core/Core.h"
echo "$3" >"$1/lib/cmake/Jolt/JoltConfig.cmake"
END
cat >mock-cat <<END
#!/bin/bash
exec $(command -v cat) "\${@/\/proc/\$MOCK}"
END
chmod +x mock plant-jolt mock-cat

# A machine that has everything but Jolt and conda, and a project that was never built.
reset() {
    rm -rf "$MOCK" "$project"
    mkdir -p "$MOCK/bin" "$MOCK/packages" "$project" "$work/elsewhere"
    cp "$root/run" "$project/run"
    echo 'flags : sse2 avx avx2 bmi1' >"$MOCK/cpuinfo"
    ln -s "$work/mock-cat" "$MOCK/bin/cat"
    local name
    for name in bash dirname env getconf grep ln mkdir nice readlink rm sed tail; do
        ln -s "$(command -v $name)" "$MOCK/bin/$name"
    done
    for name in id sudo apt-get dpkg pkg-config cmake ctest ninja make cc c++ clang git xvfb-run xauth xdotool \
        openbox dot clang-format clang-tidy shellcheck python3; do
        ln -s "$work/mock" "$MOCK/bin/$name"
    done
    sed -n "/^PACKAGES='/,/^'/p" "$root/run" | while read -r _ _ name; do
        [[ ! $name ]] || : >"$MOCK/packages/$name"
    done
}

# run STATUS ARGUMENT...: runs it from another folder, and fills out, err and log.
run() {
    local expected=$1 status=0
    shift
    : >"$MOCK/log"
    (cd elsewhere && env -u CC -u PKG_CONFIG_PATH -u CMAKE_PREFIX_PATH "CXX=${compiler-}" "PATH=$MOCK/bin" "$project/run" "$@" <<<"${input-}") \
        >out 2>err || status=$?
    out=$(<out) err=$(<err) log=$(<"$MOCK/log")
    [[ $status == "$expected" ]] || fail "./run $* ended with $status, not $expected: $err"
}

test_arguments_folder_input_and_status_reach_the_engine() {
    rm "$MOCK/packages/libsdl2-dev"
    input=typed MOCK_STATUS=2 run 2 view 'a b.glb' '' --prefix
    equals "$out" "tern in elsewhere: [view] [a b.glb] [] [--prefix]typed"
    contains "$err" "cmake is talking"
}

test_a_second_start_only_builds() {
    run 0
    contains "$log" "cmake -S $project"
    run 0
    lacks "$log" "cmake -S"
    lacks "$log" apt-get
    contains "$log" "--target tern_cli"
}

test_only_missing_packages_are_listed_and_installed() {
    rm "$MOCK/packages/"{libstb-dev,libegl1,libcmocka-dev} "$MOCK/bin/"{ninja,make}
    run 0
    equals "${err%%$'\n'*}" "run: installing: ninja-build make libstb-dev libegl1"
    contains "$log" "install -y --no-install-recommends ninja-build make libstb-dev libegl1"
    lacks "$log" sudo
}

test_a_chosen_compiler_must_be_there() {
    compiler='clang -O1' run 0 --no-install test
    compiler=g++ run 1 --no-install test
    contains "$err" "Debian packages: g++"
}

test_sudo_is_used_only_when_needed() {
    MOCK_UID=1000 run 0
    lacks "$log" sudo
    rm "$MOCK/packages/libcmocka-dev"
    MOCK_UID=1000 run 0 test
    contains "$log" "sudo env DEBIAN_FRONTEND=noninteractive apt-get"
    rm "$MOCK/packages/libcmocka-dev" "$MOCK/bin/sudo"
    MOCK_UID=1000 run 1 test
    contains "$err" "as root, run: apt-get install libcmocka-dev"
}

test_a_failed_install_stops_before_the_build() {
    rm "$MOCK/packages/libstb-dev"
    : >"$MOCK/useless-libstb-dev"
    run 1
    contains "$err" "still not found: libstb-dev"
    : >"$MOCK/unknown-libstb-dev"
    run 1
    contains "$err" "could not install: libstb-dev"
    lacks "$log" cmake
}

test_other_systems_are_told_what_to_install() {
    rm "$MOCK/bin/"{apt-get,dpkg} "$MOCK/packages/libegl1"
    run 0
    rm "$MOCK/bin/cmake" "$MOCK/packages/libsdl2-dev"
    run 1
    contains "$err" "Debian packages: cmake libsdl2-dev"
}

test_no_install_and_a_prefix() {
    rm "$MOCK/packages/libstb-dev"
    run 1 --no-install
    contains "$err" libstb-dev
    lacks "$log" apt-get
    mkdir -p "my libs/lib/pkgconfig" && : >"my libs/lib/pkgconfig/stb.pc"
    run 0 --no-install --prefix "../my libs"
    contains "$log" "-DCMAKE_PREFIX_PATH=$work/my libs"
    run 2 --prefix nowhere
    run 2 --prefix
}

test_settings_and_moves_configure_again() {
    run 0 -DTERN_WERROR=ON
    run 0 -DTERN_WERROR=ON
    lacks "$log" "cmake -S"
    run 0 -DTERN_WERROR=OFF
    contains "$log" -DTERN_WERROR=OFF
    mv "$project" "$work/moved"
    project=$work/moved run 0
    contains "$log" "--preset default"
}

test_a_failed_build_starts_nothing_and_is_tried_again() {
    : >"$MOCK/bad-configuration"
    run 1
    rm "$MOCK/bad-configuration"
    run 0
    contains "$log" "cmake -S"
    : >"$MOCK/broken-cmake---build"
    run 1
    equals "$out" ""
    run 1 test
    lacks "$log" ctest
}

test_suites() {
    run 0 test -- -R 'core|io'
    contains "$log" "-LE slow|fuzz -R core|io"
    contains "$(<"$project/build/CMakeCache.txt")" TERN_BUILD_TESTS:STRING=ON
    run 0 test tsan
    contains "$log" "--target tests_threads"
    run 0 test asan-sim
    contains "$log" "--target tests_sim"
    run 2 test nonsense
    : >"$MOCK/broken-ctest---test-dir"
    run 1 test quick asan
    contains "$err" "failed: quick asan"
}

test_lint_runs_beside_the_other_suites_and_can_fail_them() {
    mkdir "$project/scripts"
    # shellcheck disable=SC2016
    printf '#!/bin/bash\necho "a finding in $1, analysing: $TERN_ANALYSE"\nexit "$MOCK_STATUS"\n' >"$project/scripts/lint"
    chmod +x "$project/scripts/lint"
    MOCK_STATUS=0 run 0 test lint
    lacks "$log" ctest
    MOCK_STATUS=1 run 1 test lint quick
    contains "$log" ctest
    contains "$out" "a finding in $project/build, analysing: no"
    contains "$err" "failed: lint"
    MOCK_STATUS=0 run 0 test analyse
    contains "$out" "analysing: yes"
}

test_an_example_is_built_alone_and_gets_its_arguments() {
    mkdir -p "$project/examples" "$project/build/examples"
    : >"$project/examples/ball.c"
    ln -s "$work/mock" "$project/build/examples/ball"
    run 0 example examples/ball.c --ticks 3
    equals "$out" "ball in elsewhere: [--ticks] [3]"
    contains "$log" "--target example_ball"
    run 2 example bal
    contains "$err" "there is no example 'bal'"
    run 2 example
}

test_docs_builds_nothing_and_prints_the_page() {
    run 0 docs
    equals "$out" "$project/build/docs/reference.html"
    contains "$log" "reference/make.py $out"
    lacks "$log" cmake
}

test_bench_fetches_entt_once_or_says_why_not() {
    run 0 bench ecs --json
    equals "$out" "tern-bench in elsewhere: [ecs] [--json]"
    contains "$err" "EnTT was not fetched"
    ln -s "$work/mock" "$MOCK/bin/micromamba"
    run 0 --no-install bench
    lacks "$log" micromamba
    run 0 bench
    contains "$log" "--channel conda-forge --no-deps entt"
    contains "$log" "-DEnTT_ROOT=$project/build/entt"
    run 0 bench
    lacks "$log" micromamba
}

test_jolt_is_fetched_once() {
    rm "$MOCK/packages/libbullet-dev"
    ln -s "$work/mock" "$MOCK/bin/conda"
    run 0
    contains "$log" "$project/build/deps/jolt --override-channels --channel conda-forge --no-deps jolt-physics=5.5"
    contains "$log" "-DJolt_DIR=$project/build/deps/jolt/lib/cmake/Jolt"
    lacks "$log$err" ullet
    run 0
    lacks "$log" conda
    lacks "$log" "cmake -S"
    run 0 test
    contains "$log" "--no-install-recommends libbullet-dev"
}

test_a_jolt_of_the_system_is_used_if_it_fits() {
    ln -s "$work/mock" "$MOCK/bin/micromamba"
    ./plant-jolt "$MOCK" 5 JPH_USE_SSE4_1
    echo 'flags : sse2' >"$MOCK/cpuinfo"
    run 0
    contains "$log" "-DJolt_DIR=$MOCK/lib/cmake/Jolt"
    lacks "$log$err" micromamba
    local unfit
    for unfit in '5 JPH_USE_AVX2' '5 JPH_DOUBLE_PRECISION' '2 none' '50 none'; do
        ./plant-jolt "$MOCK" "${unfit% *}" "${unfit#* }"
        run 0
        contains "$err" "needs AVX2, which this processor lacks"
        lacks "$log" micromamba
    done
    ./plant-jolt "my jolt" 5 none
    run 0 --prefix "../my jolt"
    contains "$log" "-DJolt_DIR=$work/my jolt/lib/cmake/Jolt"
}

test_without_jolt_it_says_so_in_one_line_and_uses_bullet() {
    rm "$MOCK/packages/libbullet-dev"
    run 0
    contains "$log" "--no-install-recommends libbullet-dev"
    equals "$(grep -c 'Bullet.*one thread.*Jolt: put micromamba, mamba or conda on the PATH' err)" 1
    ln -s "$work/mock" "$MOCK/bin/micromamba"
    run 0 --no-install
    contains "$err" "For Jolt: leave out --no-install"
    : >"$MOCK/broken-micromamba-create"
    run 0
    contains "$err" "delete $project/build/deps/jolt-failed to try again"
    rm "$MOCK/broken-micromamba-create"
    run 0
    lacks "$log" micromamba
    rm "$project/build/deps/jolt-failed"
    run 0
    contains "$log" "-DJolt_DIR="
    lacks "$err" Bullet
}

test_the_physics_library_can_be_forced() {
    run 1 -DTERN_PHYSICS=jolt
    contains "$err" "there is no Jolt 5.5: put micromamba"
    ln -s "$work/mock" "$MOCK/bin/micromamba"
    run 0 -DTERN_PHYSICS=bullet
    rm "$MOCK/packages/libbullet-dev"
    run 0
    contains "$log" "--no-install-recommends libbullet-dev"
    lacks "$log$err" micromamba
    run 0 -DTERN_PHYSICS=jolt
    contains "$log" jolt-physics
}

for test in $(compgen -A function test_); do
    echo "$test"
    reset
    "$test"
done
