# The game is a library so that tests and the benchmark can run it. Each folder lists its own files.
add_library(tern_space_game STATIC game.c)
tern_strict(tern_space_game)
target_include_directories(tern_space_game INTERFACE ${PROJECT_SOURCE_DIR}/games)
target_link_libraries(tern_space_game PUBLIC tern::tern)
foreach(folder orbit universe planet parts craft flight pilot builder view hud)
    include(${folder}/sources.cmake)
endforeach()

add_executable(tern_space main.c calculator.c)
tern_strict(tern_space)
set_target_properties(tern_space PROPERTIES OUTPUT_NAME tern-space)
target_link_libraries(tern_space PRIVATE tern_space_game)
add_dependencies(tern_cli tern_space)
