target_sources(tern_tomb_game PRIVATE show/films.c show/music.c show/notices.c show/show.c)
