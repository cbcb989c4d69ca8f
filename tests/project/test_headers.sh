# shellcheck shell=bash
# Each public header compiles alone, and twice, as C11 and as C++17, without a warning.
source "$(dirname "$0")/common.sh"

while IFS= read -r header; do
    printf '#include <%s>\n#include <%s>\nint main(void) { return 0; }\n' "$header" "$header" >"${header//\//_}.c"
done < <(cd "$root/include" && find tern -name '*.h')
[[ -f tern_core.h.c ]] || fail "found no headers"

flags=(-fsyntax-only -Wall -Wextra -Wconversion -Wshadow -Werror "-I$root/include")
"$CC" -std=c11 -Wstrict-prototypes "${flags[@]}" ./*.c
"$CC" -x c++ -std=c++17 "${flags[@]}" ./*.c

output=$("$CC" -ffast-math "${flags[@]}" tern_core.h.c 2>&1) && fail "-ffast-math was accepted"
contains "$output" "remove -ffast-math"
