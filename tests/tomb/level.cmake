tern_test(tomb_level SOURCES level/main.c level/route.c LINKS tern_tomb_support)

add_test(NAME tomb_temple_run
    COMMAND tern_tomb --headless --simulation-only --input ${CMAKE_CURRENT_SOURCE_DIR}/temple.input.yaml)
set_tests_properties(tomb_temple_run PROPERTIES TIMEOUT 300 PASS_REGULAR_EXPRESSION "Finished .* with 1 of 1 secrets"
    FAIL_REGULAR_EXPRESSION "warning|error|ERROR")
