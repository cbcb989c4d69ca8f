#include "rig.h"

int main(void)
{
    return run_kernel_tests() + run_transform_tests() + run_camera_tests() + run_drawn_tests() + run_asset_tests() +
               run_loading_tests() + run_animation_tests() + run_pose_tests() !=
           0;
}
