target_sources(tern_space_game PRIVATE
    hud/ball.c hud/bindings.c hud/chart.c hud/coach.c hud/cockpit.c hud/instruments.c hud/map.c hud/map_paint.c
    hud/menus.c hud/panels.c hud/past.c hud/planner.c hud/plans.c hud/prompts.c hud/readings.c hud/screen.c
    hud/spheres.c hud/words.c)
tern_embed(tern_space_game SYMBOL space_hud_shaders BASE hud/shaders FILES ball.glsl globe.glsl quad.glsl)
