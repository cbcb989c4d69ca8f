add_library(tern_tomb_guide STATIC EXCLUDE_FROM_ALL level/route.c)
target_compile_options(tern_tomb_guide PRIVATE -Wall -Wextra)
target_include_directories(tern_tomb_guide PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(tern_tomb_guide PUBLIC tern_tomb_support)

tern_test(tomb_level SOURCES level/main.c level/builder.c level/check.c level/file.c level/own.c LINKS tern_tomb_guide)
if(TARGET PkgConfig::FFMPEG)
    target_compile_definitions(test_tomb_level PRIVATE HAS_FFMPEG)
    target_link_libraries(test_tomb_level PRIVATE PkgConfig::FFMPEG)
endif()
add_test(NAME tomb_level_long COMMAND test_tomb_level long)
set_tests_properties(tomb_level_long PROPERTIES LABELS slow TIMEOUT 600)

add_test(NAME tomb_game_run
    COMMAND tern_tomb --headless --simulation-only --input ${CMAKE_CURRENT_SOURCE_DIR}/game.input.yaml)
set_tests_properties(tomb_game_run PROPERTIES TIMEOUT 300 FAIL_REGULAR_EXPRESSION "warning|error|ERROR"
    PASS_REGULAR_EXPRESSION "Finished The Temple[^\n]* 1 of 1 secrets.\nFinished The Winter[^\n]* 1 of 1 secrets.\nThe end")
