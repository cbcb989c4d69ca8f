# shellcheck shell=bash
# test_nothing_fused.sh SCRATCH FLAG...: with the flags that we export, no x86 processor gets a fused multiply-add.
source "$(dirname "$0")/common.sh"

assemble() { "$CC" -O3 "-I$root/include" -S -o - "$root/tests/project/maths_hash.c" "$@"; }

assemble -march=haswell -ffp-contract=fast >control.s
grep -q vfmadd control.s || fail "the control has no fused instruction either"
for processor in haswell skylake-avx512 bdver2 znver2; do
    assemble "$@" -march=$processor >$processor.s
    equals "$(grep -E 'vfn?m(add|sub)' $processor.s)" ""
done
