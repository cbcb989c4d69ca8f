target_sources(tern_tomb_game PRIVATE import/library.c)
