target_sources(tern_tomb_game PRIVATE effects/effects.c)
