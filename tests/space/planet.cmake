tern_test(space_planet SOURCES planet/main.c planet/closed.c planet/test_shape.c planet/test_skeleton.c
    planet/test_ground.c LINKS tern_space_game LABELS physics)
