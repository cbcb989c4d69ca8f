#include "rig.h"
#include "support/allocations.h"

atomic_size_t allocations;

// An argument is a pattern for the tests to run.
int main(int argc, char **argv)
{
    count_allocations(&allocations);
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    int failed = run_shading_tests();
    failed += run_geometry_tests();
    failed += run_frame_tests();
    failed += run_look_tests();
    failed += run_camera_tests();
    failed += run_order_tests();
    failed += run_own_shader_tests();
    failed += run_post_tests();
    failed += run_pass_tests();
    failed += run_particle_tests();
    failed += run_line_tests();
    failed += run_loading_tests();
    failed += run_pose_tests();
    failed += run_ghost_tests();
    failed += run_lamp_tests();
    failed += run_shadow_tests();
    failed += run_sky_tests();
    failed += run_fog_tests();
    failed += run_together_tests();
    return failed != 0;
}
