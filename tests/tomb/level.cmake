add_library(tern_tomb_guide STATIC EXCLUDE_FROM_ALL level/route.c)
target_compile_options(tern_tomb_guide PRIVATE -Wall -Wextra)
target_include_directories(tern_tomb_guide PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(tern_tomb_guide PUBLIC tern_tomb_support)

tern_test(tomb_level SOURCES level/main.c level/builder.c level/check.c level/file.c LINKS tern_tomb_guide)
# With no file named, the guide only plays.
add_test(NAME tomb_temple_guide COMMAND test_tomb_level --record)
set_tests_properties(tomb_temple_guide PROPERTIES LABELS slow TIMEOUT 300)

add_test(NAME tomb_temple_run
    COMMAND tern_tomb --headless --simulation-only --level 1 --input ${CMAKE_CURRENT_SOURCE_DIR}/temple.input.yaml)
set_tests_properties(tomb_temple_run PROPERTIES TIMEOUT 300 PASS_REGULAR_EXPRESSION "Finished .* with 1 of 1 secrets"
    FAIL_REGULAR_EXPRESSION "warning|error|ERROR")
