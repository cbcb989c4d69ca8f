target_sources(tern_space_game PRIVATE pilot/pilot.c)
