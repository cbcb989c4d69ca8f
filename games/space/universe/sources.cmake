target_sources(tern_space_game PRIVATE universe/bodies.c universe/motion.c universe/solar_system.c universe/spaces.c)
