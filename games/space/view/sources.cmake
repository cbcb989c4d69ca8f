target_sources(tern_space_game PRIVATE view/view.c)
