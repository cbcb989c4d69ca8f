tern_test(tomb_race SOURCES race/main.c race/runs.c race/together.c LINKS tern_tomb_support)
target_compile_definitions(test_tomb_race PRIVATE RELAY="$<TARGET_FILE:tern_tomb_relay>"
    OWN_PATH="$<TARGET_FILE:test_tomb_race>" CACHE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/cache")
add_dependencies(test_tomb_race tern_tomb_relay)
