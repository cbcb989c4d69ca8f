target_sources(tern_space_game PRIVATE planet/shape.c)
target_sources(tern_space_game PRIVATE planet/terrain.c)
target_sources(tern_space_game PRIVATE planet/ground.c)
