set(arena ${PROJECT_SOURCE_DIR}/cli/arena)
tern_test(rollback LINKS tern_internals SOURCES rollback/bots.c rollback/main.c rollback/processes.c rollback/rig.c
    rollback/timeline.c rollback/wire.c ${arena}/bots.c ${arena}/rules.c)
target_include_directories(test_rollback PRIVATE ${PROJECT_SOURCE_DIR}/cli)
target_compile_definitions(test_rollback PRIVATE OWN_PROGRAM="'$<TARGET_FILE:test_rollback>'"
    ARENA_SERVER="'$<TARGET_FILE:tern_arena_server>'" TERN_PROGRAM="'$<TARGET_FILE:tern_cli>'")
add_dependencies(test_rollback tern_cli)

foreach(part short match faults)
    add_test(NAME arena_${part} COMMAND test_rollback ${part})
    set_tests_properties(arena_${part} PROPERTIES TIMEOUT 300)
endforeach()
set_tests_properties(arena_match PROPERTIES LABELS slow)
tern_test_on_spare(arena_short test_rollback short)
tern_test_on_spare(arena_match test_rollback match)

add_test(NAME arena_server_libraries
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/rollback/libraries.sh $<TARGET_FILE:tern_arena_server> $<TARGET_FILE:tern_cli>)
