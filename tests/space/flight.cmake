tern_test(space_flight SOURCES flight/main.c flight/test_orbits.c flight/test_universe.c flight/test_craft.c
    flight/test_warp.c flight/test_ground.c flight/test_saves.c flight/test_missions.c
    LINKS tern_space_game PkgConfig::JANSSON LABELS physics)
target_compile_definitions(test_space_flight PRIVATE TERN_COMMAND="$<TARGET_FILE:tern_cli>"
    FLIGHT_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/flight")
add_dependencies(test_space_flight tern_cli)

# Whole missions take tens of thousands of ticks, so the sanitizers get them only in the slow suite.
add_test(NAME space_missions COMMAND test_space_flight --missions)
set_tests_properties(space_missions PROPERTIES TIMEOUT 300)
if(TERN_SANITIZE)
    set_tests_properties(space_missions PROPERTIES LABELS slow)
endif()
add_test(NAME space_missions_agree COMMAND test_space_flight --agree)
set_tests_properties(space_missions_agree PROPERTIES LABELS slow TIMEOUT 900)
tern_test_on_spare(space_missions_agree test_space_flight --agree)
