tern_test(tomb_lara SOURCES lara/course.c lara/ledges.c lara/main.c lara/moves.c lara/swimming.c lara/using.c
    lara/wander.c LINKS tern_tomb_support)
add_test(NAME tomb_lara_long COMMAND test_tomb_lara long)
set_tests_properties(tomb_lara_long PROPERTIES LABELS slow TIMEOUT 900)
