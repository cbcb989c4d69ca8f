tern_module(scene PART sim
    SOURCES
        assets.c camera.c compose.c compose_wide.c debug.c drawn.c emitters.c feature.c interpolation.c mesh_model.c
        world_transforms.c
    LINKS Threads::Threads)
