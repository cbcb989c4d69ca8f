target_sources(tern_tomb_game PRIVATE show/show.c)
