tern_test(scene SOURCES arm.c main.c test_animation.c test_assets.c test_camera.c test_drawn.c test_kernels.c
        test_loading.c test_poses.c test_transforms.c
    LINKS tern_internals LABELS threads)
tern_test(scene_effects SOURCES test_effects.c LABELS threads)
