target_sources(tern_tomb_game PRIVATE creatures/creatures.c)
