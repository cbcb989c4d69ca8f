target_sources(tern_tomb_game PRIVATE arms/aim.c arms/arms.c arms/fire.c arms/inventory.c arms/models.c arms/outfit.c)
