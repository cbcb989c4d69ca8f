tern_test(lua SOURCES main.c rig.c data.c sandbox.c world.c life.c LABELS threads)
tern_test(lua_features SOURCES features.c rig.c LINKS tern::tern)
