target_sources(tern_space_game PRIVATE pilot/ascent.c pilot/autopilot.c pilot/descent.c pilot/moon.c pilot/pilot.c
    pilot/planner.c)
