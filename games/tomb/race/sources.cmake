target_sources(tern_tomb_game PRIVATE race/race.c)
