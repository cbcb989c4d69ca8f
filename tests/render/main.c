#include "rig.h"
#include "support/allocations.h"

atomic_size_t allocations;

int main(void)
{
    count_allocations(&allocations);
    return run_shading_tests() + run_geometry_tests() + run_frame_tests() != 0;
}
