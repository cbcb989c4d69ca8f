#include "rig.h"

int main(void)
{
    return run_kernel_tests() + run_transform_tests() + run_camera_tests() + run_drawn_tests() + run_asset_tests() != 0;
}
