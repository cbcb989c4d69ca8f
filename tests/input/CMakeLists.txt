app_test(input SUITES input bindings files SOURCES ../app/program.c)
target_compile_definitions(test_input PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
