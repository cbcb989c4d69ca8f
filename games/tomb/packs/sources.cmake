target_sources(tern_tomb_game PRIVATE packs/packs.c)
