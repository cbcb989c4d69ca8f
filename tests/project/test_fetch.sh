# shellcheck shell=bash
# test_fetch.sh SCRATCH static|shared: FetchContent from a git URL builds the libraries and nothing else of ours.
# The static form goes on to install that build, so that one compilation of the engine serves both checks.
source "$(dirname "$0")/common.sh"

# A repository of the files as they are, committed or not.
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
git init --quiet --bare --initial-branch=main tern.git
git -C "$root" --git-dir="$work/tern.git" --work-tree=. add --all
git -C "$root" --git-dir="$work/tern.git" --work-tree=. -c user.name=Tern -c user.email= commit --quiet --message=Tern

options=() library=libtern_sim.so debug=off
if [[ $1 == static ]]; then
    options=(-DBUILD_SHARED_LIBS=OFF -DTERN_INSTALL=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0)
    library=libtern_sim.a debug=on
fi
cmake -S "$root/tests/project/outside" -B "a build" "-DTERN_URL=file://$work/tern.git" "${options[@]}" \
    "-DTERN_PHYSICS=$PHYSICS" "-DJolt_DIR=$JOLT_DIR"
cmake --build "a build"
check_programs "a build" $debug
contains "$(grep -F outside/server.c "a build/compile_commands.json")" -ffp-contract=off
lacks "$(grep -F outside/server.c "a build/compile_commands.json")" -Wconversion

[[ -f "a build/_deps/tern-build/$library" ]] || fail "$library was not built"
for folder in tests examples cli bench games; do
    [[ ! -e "a build/_deps/tern-build/$folder" ]] || fail "$folder was configured"
done
contains "$(ctest --test-dir "a build" -N)" "Total Tests: 0"
lacks "$(<"a build/CMakeCache.txt")" CMOCKA

cmake --install "a build" --prefix installed >/dev/null
if [[ $1 == static ]]; then
    rm -rf "a build"
    check_install "$work/installed" on
else
    [[ ! -e installed ]] || fail "Tern added itself to the project's install"
    lacks "$(<"a build/CMakeCache.txt")" BUILD_SHARED_LIBS:
fi
