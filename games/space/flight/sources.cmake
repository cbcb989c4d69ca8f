target_sources(tern_space_game PRIVATE flight/flight.c flight/forces.c flight/frame.c flight/maneuver.c flight/predict.c
    flight/rails.c flight/starts.c flight/warp.c)
