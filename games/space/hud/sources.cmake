target_sources(tern_space_game PRIVATE hud/bindings.c hud/hud.c)
