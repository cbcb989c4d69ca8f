target_sources(tern_tomb_game PRIVATE arms/arms.c arms/inventory.c arms/models.c)
