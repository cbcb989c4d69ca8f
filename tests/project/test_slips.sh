# shellcheck shell=bash
# A slip in the arguments of a macro gives a first error that names it, at its own line, and few errors after that.
source "$(dirname "$0")/common.sh"

# How many more errors may follow | what the first says | the code, in which @ is a name of its own.
mapfile -t slips <<END
1|unknown parameter wirte(Boat, b)|TERN_SYSTEM(@, wirte(Boat, b), with(Boat)) { b->speed = 1; }
0|write(Boat) has the wrong number of arguments; write write(Type, name)|TERN_SYSTEM(@, write(Boat)) {}
0|write with(Type)|TERN_SYSTEM(@, with(Boat, b)) {}
0|write receive(Type, name, count)|TERN_CONDITION(@, receive(Boat, b)) { return true; }
0|unknown parameter TernWorld *world|TERN_SYSTEM(@, TernWorld *world) {}
0|unknown parameter (Boat, b)|TERN_SYSTEM(@, (Boat, b)) {}
0|expected a comma within read(Boat, b) entity(e)|TERN_SYSTEM(@, read(Boat, b) entity(e)) {}
0|unknown parameter raed(Boat, b)|TERN_QUERY(@, raed(Boat, b));
0|res(Boat, b) chooses no entities|TERN_QUERY(@, res(Boat, b));
0|unknown entry float x|TERN_COMPONENT(@, float x, (int, y));
0|unknown entry bring(Boat)|TERN_TAG(@, bring(Boat));
0|(float x) has the wrong number of arguments|TERN_COMPONENT(@, (float x), (int, y));
0|write list(Type, name)|TERN_COMPONENT(@, list(float), (int, y));
0|expected a comma within (float, x) (int, y)|TERN_RESOURCE(@, (float, x) (int, y), (int, z));
0|(unsigned int, x) must be one word|TERN_COMPONENT(@, (unsigned int, x), (unsigned, y));
0|(const char *, x) must be one word|TERN_COMPONENT(@, (const char *, x), (int, y));
4|the field x is a pointer|TERN_COMPONENT(@, (Boat *, x));
0|Boat is no value; write (Type)|void @(TernWorld *w) { tern_spawn(w, Boat); }
0|expected a comma within (Boat) (Boat)|void @(TernWorld *w) { tern_spawn(w, (Boat) (Boat)); }
0|the world must come before (Boat, .speed = 1)|void @(void) { tern_spawn((Boat, .speed = 1)); }
4|'Baot'|void @(TernWorld *w) { tern_spawn(w, (Baot, .speed = 1)); }
2|'Baot'|TERN_SYSTEM(@, with(Baot)) {}
99|has more than 32 entries|TERN_COMPONENT(@$(printf ', (int, x%d)' {0..32}));
END

{
    printf '#include <tern/ecs.h>\nTERN_COMPONENT(Boat, (float, speed));\n#line 1\n'
    for i in "${!slips[@]}"; do
        code=${slips[i]##*|}
        echo "${code//@/slip$i}"
    done
} >slip.c

tried=0
for compiler in 'gcc -ftrack-macro-expansion=0' 'clang -ferror-limit=0'; do
    command -v "${compiler% *}" >/dev/null || continue
    tried=$((tried + 1))
    report=$(LC_ALL=C $compiler -std=c11 -fsyntax-only "-I$root/include" slip.c 2>&1) && fail "$compiler took it"
    for i in "${!slips[@]}"; do
        IFS='|' read -r more wanted _ <<<"${slips[i]}"
        errors=$(grep -E "^slip.c:$((i + 1)):[0-9]+: (error|warning)" <<<"$report") || fail "$compiler took ${slips[i]}"
        contains "${errors%%$'\n'*}" "$wanted"
        (($(grep -c ': error' <<<"$errors") <= more + 1)) || fail "$compiler says too much: $errors"
    done
done
((tried > 0)) || fail "there is neither gcc nor clang"
