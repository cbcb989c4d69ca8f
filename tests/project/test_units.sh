# shellcheck shell=bash
# Mixed-up quantities do not compile, and right ones compile to the code of plain floats.
source "$(dirname "$0")/common.sh"

compile() {
    printf '#include <tern/core.h>\n%s\n' "$1" | "$CC" -std=c11 "-I$root/include" -x c - "${@:2}" 2>&1
}

given='TERN_QUANTITY(Mass); TERN_QUANTITY(Force); void brake(TernAcceleration); TERN_HANDLE(Ship); TERN_HANDLE(Moon);
TERN_REGISTRY(Ships, Ship, ships); Ships fleet; Ship ship; Moon moon;
TernLength x; TernDuration t; TernVelocity v; TernAcceleration a; Mass m; TernLength3 x3; TernVelocity3 v3;'

# refuses RIGHT WRONG WORD: two statements that differ only in the mistake, and a word that the error must hold.
# No warning is made an error for the wrong one, so a user's flags cannot let it through.
refuses() {
    local output
    output=$(compile "$given void f(void) { $1; }" -fsyntax-only -Wall -Wextra -Wconversion -Wno-unused-value -Werror) ||
        fail "$1: $output"
    output=$(compile "$given void f(void) {"$'\n'"$2; }" -fsyntax-only -w) && fail "this compiled: $2"
    contains "$(grep -E 'error:|note: expected' <<<"$output")" "$3"
}

refuses 'brake(tern_unit_div(v, t))' 'brake(v)' TernVelocity
refuses 'brake(a)' 'brake(9.8f)' float
refuses 'x = tern_unit_mul(v, t)' 'x = tern_unit_div(v, t)' TernAcceleration
refuses 'tern_unit_add(v, v)' 'tern_unit_add(v, a)' TernAcceleration
refuses 'tern_unit_sub(x3, x3)' 'tern_unit_sub(x3, x)' TernLength3
refuses 'tern_unit_less(t, t)' 'tern_unit_less(t, x)' TernLength
refuses 'tern_unit_ratio(t, t)' 'tern_unit_ratio(t, x)' TernLength
refuses 'tern_unit_scale(v, 2)' 'tern_unit_scale(v, t)' TernDuration
refuses 'tern_unit_div(x3, v)' 'tern_unit_div(x3, v3)' TernVelocity3
refuses 'tern_unit_magnitude(TernLength, x3)' 'tern_unit_magnitude(TernLength, v3)' TernVelocity3
refuses $'\n#define TERN_GAME_PRODUCTS (Force, Mass, TernAcceleration)\ntern_unit_mul(m, a)' 'tern_unit_mul(m, a)' Mass
refuses 'ships_alive(&fleet, ship)' 'ships_alive(&fleet, moon)' Moon

instructions() { compile "$1" -O2 -ffp-contract=off -S -o - | awk '/^\t[a-z]/ {print $1}' | sort; }
plain=$(instructions 'float f(float x, float v, float t) { return (x + v * t) / t; }')
typed=$(instructions 'TernVelocity f(TernLength x, TernVelocity v, TernDuration t)
    { return tern_unit_div(tern_unit_add(x, tern_unit_mul(v, t)), t); }')
contains "$plain" div
equals "$typed" "$plain"
