target_sources(tern_space_game PRIVATE craft/aerodynamics.c craft/machines.c craft/propulsion.c craft/refit.c
    craft/staging.c craft/steering.c)
