tern_module(scene PART sim
    SOURCES
        camera.c compose.c compose_wide.c correction.c debug.c drawn.c emitters.c feature.c functions.c interpolation.c
        sound.c world_transforms.c
        animation/advance.c animation/evaluate.c animation/plan.c animation/play.c animation/poser.c animation/rig.c
        animation/root_motion.c
        assets/loader.c assets/own.c assets/own_mesh.c assets/own_model.c assets/parts.c assets/reload.c
        assets/shapes.c assets/sounds.c assets/store.c assets/sweep.c
    LINKS Threads::Threads)
