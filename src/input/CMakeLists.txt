tern_module(input PART sim
    SOURCES
        actions.c bindings.c bindings_file.c contexts.c controls.c devices.c listen.c names.c playback.c resolve.c
        functions.c script.c)
