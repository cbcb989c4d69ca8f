tern_module(save PART sim
    SOURCES
        engine_types.c
        replay/digest.c replay/events.c replay/feature.c replay/file.c replay/player.c replay/recorder.c
)
