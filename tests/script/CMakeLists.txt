tern_test(lua SOURCES test_lua.c data.c sandbox.c world.c life.c LABELS threads)
