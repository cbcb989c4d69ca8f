tern_test(space_hud SOURCES hud/main.c hud/rig.c hud/test_figures.c hud/test_map.c hud/test_menus.c
    LINKS tern_space_game LABELS physics)
tern_test(space_newcomer SOURCES hud/rig.c hud/test_newcomer.c LINKS tern_space_game LABELS slow)
