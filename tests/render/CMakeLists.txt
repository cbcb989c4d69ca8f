tern_test(render LINKS tern::tern tern_gltf_builder SOURCES main.c rig.c
    light/stage.c light/test_fog.c light/test_lamps.c light/test_shadows.c light/test_sky.c
    test_cameras.c
    test_frames.c
    test_geometry.c
    test_ghosts.c
    test_lines.c
    test_loading.c
    test_looks.c
    test_order.c
    test_own_shaders.c
    test_particles.c
    test_passes.c
    test_post.c
    test_poses.c
    test_shading.c
    test_together.c
)
