#!/usr/bin/env bash
# The README's program is the example that the tests build, run and look at.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```c$/,/^```$/p' "$root/README.md" | sed '1d;$d' >program.c
diff program.c "$root/examples/hello.c" || fail "the README's program is not examples/hello.c"
