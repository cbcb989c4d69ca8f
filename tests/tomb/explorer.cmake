tern_test(tomb_explorer SOURCES explorer/main.c explorer/posed.c explorer/stepper.c LINKS tern_tomb_game)
