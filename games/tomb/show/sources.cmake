target_sources(tern_tomb_game PRIVATE show/films.c show/music.c show/show.c)
