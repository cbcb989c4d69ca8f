target_sources(tern_space_game PRIVATE planet/noise.c planet/shape.c planet/continents.c planet/craters.c)
target_sources(tern_space_game PRIVATE planet/terrain.c)
target_sources(tern_space_game PRIVATE planet/ground.c)
