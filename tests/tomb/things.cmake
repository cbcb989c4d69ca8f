set(things_sources arena effects main relics scenery traps)
list(TRANSFORM things_sources REPLACE ".+" "things/\\0.c")
tern_test(tomb_things SOURCES ${things_sources} world/stage.c LINKS tern_tomb_support)
target_compile_definitions(test_tomb_things PRIVATE CACHE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/cache")
