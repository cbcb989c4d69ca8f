#include "rig.h"
#include "support/allocations.h"

atomic_size_t allocations;

// An argument is a pattern for the tests to run.
int main(int argc, char **argv)
{
    count_allocations(&allocations);
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    int failed = run_layout_tests();
    failed += run_input_tests();
    failed += run_settings_tests();
    return failed != 0;
}
