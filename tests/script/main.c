#include "rig.h"

static int run_all(void)
{
    return run_sandbox_tests() + run_world_tests() + run_life_tests() + run_data_tests();
}

int main(void)
{
    return run_in_rig(run_all);
}
