target_sources(tern_tomb_game PRIVATE level/check.c level/file.c)
