target_sources(tern_space_game PRIVATE hud/hud.c)
