target_sources(tern_tomb_game PRIVATE flow/slots.c flow/steps.c)
