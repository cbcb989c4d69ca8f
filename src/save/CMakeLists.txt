tern_module(save PART sim
    SOURCES
        engine_types.c
)
