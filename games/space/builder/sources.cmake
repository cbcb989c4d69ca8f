target_sources(tern_space_game PRIVATE builder/builder.c builder/models/cabins.c builder/models/engines.c
    builder/models/hulls.c builder/models/kit.c builder/models/limbs.c builder/models/models.c)
