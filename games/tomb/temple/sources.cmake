target_sources(tern_tomb_game PRIVATE temple/command.c temple/temple.c)
