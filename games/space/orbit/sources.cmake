target_sources(tern_space_game PRIVATE orbit/kepler.c)
