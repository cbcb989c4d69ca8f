#!/usr/bin/env bash
# The README's program is the example that the tests build, run and look at, and the pages link only to what exists.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```c$/,/^```$/p' "$root/README.md" | sed '1d;$d' >program.c
diff program.c "$root/examples/hello.c" || fail "the README's program is not examples/hello.c"

for page in "$root"/README.md "$root"/docs/*.md; do
    while read -r link; do
        [[ -e $(dirname "$page")/$link ]] || fail "${page#"$root"/} links to $link, which does not exist"
    done < <(grep -oE '\]\([^)#:]+[)#]' "$page" | sed -E 's/^\]\(|[)#]$//g')
done
