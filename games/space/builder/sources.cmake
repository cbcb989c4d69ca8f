target_sources(tern_space_game PRIVATE builder/builder.c)
