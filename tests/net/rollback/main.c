#include "rig.h"

int main(void)
{
    return run_timeline_tests() + run_wire_tests();
}
