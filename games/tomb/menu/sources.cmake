target_sources(tern_tomb_game PRIVATE menu/menu.c menu/models.c)
