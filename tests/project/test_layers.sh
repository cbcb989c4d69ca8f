# shellcheck shell=bash
# test_layers.sh SCRATCH MODULE...: the project keeps the rules of layers.awk, and each rule catches a planted breach.
source "$(dirname "$0")/common.sh"
modules=$*

check() { awk -v "modules=$modules" -f "$root/tests/project/layers.awk" "$@"; }

# breach FILE INCLUDE MESSAGE
breach() {
    local output
    mkdir -p "$(dirname "$1")"
    printf '#include <stdio.h>\n#include %s\n' "$2" >"$1"
    output=$(check "$1") && fail "$1 was allowed to include $2"
    contains "$output" "$3"
}

breach src/core/a.c '<tern/io.h>' 'src/core/a.c:2: core may not include the later module io'
breach src/core/a.c '<tern/tern.h>' 'later module tern'
breach src/io/a.c '"gfx/device.h"' 'later module gfx'
breach src/io/a.c '"../gfx/device.h"' 'not with ..'
breach include/tern/ecs/a.h '<tern/app/b.h>' 'ecs may not include the later module app'
breach include/tern/platform.h '<SDL.h>' 'only <tern/...> and standard C'
breach include/tern/core.h '"core/basis.h"' 'only <tern/...> and standard C'
breach src/gfx/a.c '<SDL2/SDL.h>' 'only for: platform'
breach src/gfx/a.c '"SDL.h"' 'only for: platform'
breach src/render/a.c '<epoxy/gl.h>' 'only for: gfx'
breach src/ecs/a.c '<pthread.h>' 'only for: core'
breach src/scene/a.c '<GL/gl.h>' 'not a known library'
breach src/stray/a.c '<stdlib.h>' 'stray is not in TERN_MODULES'
breach examples/a.c '<jansson.h>' 'only for: asset'
for folder in cli examples bench games; do
    breach $folder/a.c '"../src/ecs/world.h"' "$folder may use only public headers"
done

cd "$root"
files=()
while IFS= read -r file; do
    files+=("$file")
done < <(find include src cli examples bench games \( -name '*.[ch]' -o -name '*.cpp' \) 2>/dev/null)
contains "${files[*]}" src/core/memory.c
check "${files[@]}"
