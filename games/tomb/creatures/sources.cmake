target_sources(tern_tomb_game PRIVATE creatures/breeds.c creatures/creatures.c)
