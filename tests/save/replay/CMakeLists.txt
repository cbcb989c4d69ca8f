app_test(replay SUITES playing file changes SOURCES ../../app/program.c)
target_compile_definitions(test_replay PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
app_test(replay_bodies SUITES bodies SOURCES ../../app/program.c LABELS physics)
target_compile_definitions(test_replay_bodies PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples"
    FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
