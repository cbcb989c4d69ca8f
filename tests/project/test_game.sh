# shellcheck shell=bash
# test_game.sh SCRATCH TERN tutorial|third_person|dev|pack: a stranger's game, from `tern new` on.
source "$(dirname "$0")/common.sh"
tern=$1
export XDG_CONFIG_HOME=$work/home XDG_DATA_HOME=$work/home XDG_CACHE_HOME=$work/home

# replace FILE OLD NEW, where OLD occurs once.
replace() {
    local text
    text=$(<"$1")
    [[ $text == *"$2"* && $text != *"$2"*"$2"* ]] || fail "$1 does not hold this once: $2"
    printf '%s\n' "${text%%"$2"*}$3${text#*"$2"}" >.edit
    mv .edit "$1"
}

# Makes each change that docs/tutorial.md shows.
follow_tutorial() {
    local line file='' old new count=0
    while IFS= read -r line; do
        if [[ $line == '--- '* ]]; then
            file=${line#--- } old='' new=''
        elif [[ $file && $line == '```' ]]; then
            replace "$file" "${old%$'\n'}" "${new%$'\n'}"
            file='' count=$((count + 1))
        elif [[ $file ]]; then
            [[ $line == +* ]] || old+=${line:1}$'\n'
            [[ $line == -* ]] || new+=${line:1}$'\n'
        fi
    done <"$root/docs/tutorial.md"
    equals "$count" "$(grep -c '^```diff' "$root/docs/tutorial.md")"
}

# refused STATUS MESSAGE ARGUMENT...
refused() {
    local output status=0
    output=$("$tern" "${@:3}" 2>&1) || status=$?
    equals "$status" "$1"
    contains "$output" "$2"
}

check_new() {
    refused 2 "name the game's folder" new
    refused 2 'no template "nope"; use one of: basic, third-person' new a --template nope
    refused 1 "no CMakeLists.txt here" dev
    refused 1 "no CMakeLists.txt here" pack
    mkdir -p taken/src linked blocked repository
    echo mine | tee taken/src/game.c blocked/tests repository/README.md >/dev/null
    ln -s ../elsewhere linked/CMakeLists.txt
    refused 1 "taken/src/game.c is there already" new taken
    refused 1 "linked/CMakeLists.txt is there already" new linked
    refused 1 "blocked/tests/test_game.c: cannot write" new blocked
    equals "$(find taken linked blocked ! -type d | sort | xargs)" "blocked/tests linked/CMakeLists.txt taken/src/game.c"
    equals "$(ls -A blocked)" tests
    (cd repository && "$tern" new .)
    equals "$(cat repository/README.md taken/src/game.c blocked/tests | xargs)" "mine mine mine"
    "$tern" new 'deep/er/Test/'
    contains "$(<deep/er/Test/CMakeLists.txt)" "project(test-game "
    LC_ALL=C "$tern" new 'Île été'
    contains "$(<'Île été/CMakeLists.txt')" "project(ile-ete "
    "$tern" new 游戏
    contains "$(<游戏/CMakeLists.txt)" "project(game "
    "$tern" new 'the "Æ" 2'
    contains "$(<'the "Æ" 2/CMakeLists.txt')" "project(the-ae-2 "
    contains "$(<'the "Æ" 2/src/main.c')" '"The \"Æ\" 2"'
}

test_tutorial() {
    check_new
    "$tern" new island
    cd island || exit
    follow_tutorial
    cmake -B build -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-Werror
    cmake --build build
    ctest --test-dir build --output-on-failure --no-tests=error
    # From another folder, the program finds its assets.
    cd "$work" || exit
    island/build/island --simulation-only --ticks 1 --save end.yaml
    contains "$(<end.yaml)" crown
}

test_third_person() {
    "$tern" new 'sky höp' --template third-person
    cd 'sky höp' || exit
    cmp assets/robot.glb "$root/examples/robot.glb"
    cmake -B build -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-Werror -DCMAKE_POSITION_INDEPENDENT_CODE=ON
    cmake --build build
    equals "$(ctest --test-dir build --verbose --no-tests=error | grep -E 'tern: |The game' | cut -d' ' -f2-)" \
        "The game passes its tests."
    # The graph is in serial order, and a later panel lies over an earlier: a compiler's errors over the game's HUD.
    "$tern" dev --headless --ticks 1 --schedule graph.dot
    equals "$(grep -oE 'menus/show_hud|tern-dev panel/show' graph.dot | paste -sd,)" "menus/show_hud,tern-dev panel/show"
    # From another folder, the program finds its level and its controls, and has nothing to warn of.
    cd "$work" || exit
    equals "$('sky höp/build/sky-hop' --headless --ticks 1440 --input 'sky höp/tests/win.input.yaml' --save end.yaml 2>&1)" ""
    contains "$(<end.yaml)" "won: true"
}

# expect TEXT: waits until the log has it, after the line that was last expected.
expect() {
    local found
    until found=$(tail -n "+$((seen + 1))" "$work/dev.log" | grep -nF -m1 -- "$1"); do
        kill -0 "$dev" || fail "tern dev ended before '$1': $(<"$work/dev.log")"
        sleep 0.1
    done
    seen=$((seen + ${found%%:*}))
}

# The game logs its sums once after each start: `ticks` must keep up with the clock through every reload.
test_dev() {
    "$tern" new 'my gäme'
    cd 'my gäme' || exit
    cat >src/main.c <<'END'
#include <tern/app.h>
#include <unistd.h>
#define TERN_DEFAULTS_Counter (.fresh = 7)
TERN_ENUM(Mood, CALM, WILD);
TERN_COMPONENT(Counter, (uint64_t, ticks), (Mood, mood), (int, fresh));
TERN_SYSTEM(setup, commands(world)) { tern_spawn(world, (Counter, .mood = 1)); }
TERN_SYSTEM(count, write(Counter, c)) { c->ticks++; usleep(5000); }
TERN_SYSTEM(tell, read(Counter, c), res(TernTime, time))
{
    static int calls;
    if (!calls++) tern_log(TERN_LOG_INFO, "v1 %s, %s, %d", c->ticks == time->tick ? "whole" : "broken", time->tick > 1 ? "old" : "new", c->fresh);
}
int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv});
    tern_add_system(app, setup, .stage = TERN_STARTUP);
    tern_add_system(app, count);
    tern_add_system(app, tell);
    return tern_app_run(app);
}
END
    # Once .late exists, this saves a change after the compiler has read the source and before its object is done.
    cat >"$work/compile" <<'END'
#!/bin/bash
"$@" || exit
if [[ $* == *main.c && -e ../.late ]]; then
    rm ../.late
    sed -i 's/"v2 /"v3 /' ../src/main.c
    touch CMakeFiles/*.dir/src/main.c.o
fi
END
    chmod +x "$work/compile"
    export CMAKE_C_COMPILER_LAUNCHER=$work/compile
    "$tern" dev --simulation-only --crash-folder "$work/crashes" >"$work/dev.log" 2>&1 &
    dev=$! seen=0
    trap 'kill "$dev"' EXIT
    expect "v1 whole, new, 7"
    refused 1 "another \`tern dev\` is running" dev --simulation-only

    replace src/main.c '(.fresh = 7)
TERN_ENUM(Mood, CALM, WILD);
TERN_COMPONENT(Counter, (uint64_t, ticks), (Mood, mood), (int, fresh));' '(.fresh = 8)
TERN_ENUM(Mood, CALM, WILD);
TERN_COMPONENT(Counter, (double, before), (int, fresh), (Mood, mood), (uint64_t, ticks));'
    expect "v1 whole, old, 7"

    replace src/main.c 'c->ticks++;' 'c->tocks++;'
    expect "src/main.c:7:"
    expect "the build failed"
    replace src/main.c 'c->tocks++; usleep(5000); }' 'c->ticks++; usleep(5000); }
TERN_SYSTEM(extra, write(Counter, c)) { c->fresh = 9; }'
    replace src/main.c 'tern_add_system(app, tell);' 'tern_add_system(app, extra); tern_add_system(app, tell);'
    expect "v1 whole, old, 9"

    replace src/main.c 'CALM, WILD' 'CALM, TAME'
    expect 'unknown Mood "WILD"'
    expect "went back to the last good code"
    expect "v1 whole, old, 9"
    replace src/main.c 'CALM, TAME' 'CALM, WILD'
    expect "reloaded at tick"

    replace src/main.c 'c->fresh = 9;' 'TERN_ASSERT(!c, "oops");'
    expect "the game crashed"
    contains "$(cat "$work"/crashes/*.log)" "error: oops"
    replace src/main.c 'tern_add_system(app, extra);' '(void)extra;'
    expect "v1 whole, old, 9"

    local game
    game=$(tr -d ' ' <"/proc/$dev/task/$dev/children")
    replace src/main.c '"v1 ' '"v2 '
    expect "v2 whole, old, 9"
    touch .late
    replace src/main.c 'usleep(5000)' 'usleep(4000)'
    expect " whole, old, 9"
    contains "$(sed -n "${seen}p" "$work/dev.log")" "v3 whole"
    equals "$(grep -o 'running-.*' "/proc/$game/maps" | sort -u | wc -l)" 1
    lacks "$(<"$work/dev.log")" broken
}

# TERN_CLEAN_ROOT may name a Debian root with nothing but drivers, in which the game then runs too.
test_pack() {
    "$tern" new 'Gém'
    cd 'Gém' || exit
    echo secret | tee assets/.hidden >'assets/island.yaml~'
    "$tern" pack
    cmake --build build/pack
    ctest --test-dir build/pack --output-on-failure --no-tests=error
    local expected top=$work/unpacked name line flags=(--headless --ticks 120 --hash)
    expected=$(build/pack/gem "${flags[@]}")
    mkdir "$top"
    tar -xzf build/pack/gem-0.1.0-linux-*.tar.gz -C "$top" --strip-components=1
    cd "$work" || exit
    rm -rf 'Gém'
    equals "$("$top/gem" "${flags[@]}")" "$expected"
    ! grep -qF "$work/Gém" "$top/gem" || fail "the packed program names the folder of its sources"
    equals "$(find "$top" -name '*inspector*' -o -name .hidden -o -name '*~')" ""

    while read -r name _ line; do
        [[ $name == lib* && ! $name =~ ^lib(c|m|dl|pthread|rt|resolv)\.so ]] || continue
        [[ $line == "$top"/* || -f $top/lib/fallback/$name ]] || fail "$name is not in the archive"
        [[ -s $top/licenses/$(awk -v name="$name" '$1 == name { print $2 }' "$top/licenses/README.txt" | grep . || echo none) ]] ||
            fail "$name has no notice"
    done < <(ldd "$top/gem")
    contains "$(ldd "$top/gem")" "$top/lib/libtern_sim"
    grep -q Bitstream "$top/licenses/DejaVu.txt"
    grep -q "GNU LESSER GENERAL" "$top"/licenses/common-licenses/LGPL-2.1

    if [[ ${TERN_CLEAN_ROOT-} ]]; then
        rm -rf "$TERN_CLEAN_ROOT/tmp/unpacked"
        cp -r "$top" "$TERN_CLEAN_ROOT/tmp"
        equals "$(unshare --mount --pid --fork --root "$TERN_CLEAN_ROOT" --mount-proc env -i /tmp/unpacked/gem \
            "${flags[@]}" --size 320x180 --screenshot /tmp/unpacked/end.png)" "$expected"
        [[ -s $TERN_CLEAN_ROOT/tmp/unpacked/end.png ]] || fail "it drew nothing in the clean root"
    fi
}

"test_$2"
