include(support/support.cmake)
set(world_sources camera floors levels main saves stage stored things triggers)
list(TRANSFORM world_sources REPLACE ".+" "world/\\0.c")
tern_test(tomb_world SOURCES ${world_sources} LINKS tern_tomb_support)
target_compile_definitions(test_tomb_world PRIVATE TOMB_PROGRAM="$<TARGET_FILE:tern_tomb>"
    TOMB_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(test_tomb_world tern_tomb)
add_test(NAME tomb_world_long COMMAND test_tomb_world long)
set_tests_properties(tomb_world_long PROPERTIES LABELS slow TIMEOUT 300)
