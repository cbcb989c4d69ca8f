target_sources(tern_space_game PRIVATE parts/catalogue.c)
