tern_test(tomb_explorer SOURCES explorer/cast.c explorer/main.c explorer/poser.c explorer/poses.c explorer/stepper.c
    LINKS tern_tomb_game)
