tern_test(space_planet SOURCES planet/main.c planet/closed.c planet/test_shape.c planet/test_skeleton.c
    planet/test_ground.c planet/test_stream.c planet/test_tour.c LINKS tern_space_game LABELS physics)
tern_test(space_descent SOURCES planet/test_descent.c ${PROJECT_SOURCE_DIR}/tests/support/watched_memory.c
    LINKS tern_space_game LABELS slow)
