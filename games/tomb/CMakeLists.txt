# The game is a library so that tests can run it. Each folder lists its own files.
add_library(tern_tomb_game STATIC game.c)
tern_strict(tern_tomb_game)
target_include_directories(tern_tomb_game INTERFACE ${PROJECT_SOURCE_DIR}/games)
target_link_libraries(tern_tomb_game PUBLIC tern::tern)
foreach(folder level world things camera lara build explorer temple view)
    include(${folder}/sources.cmake)
endforeach()

add_executable(tern_tomb main.c)
tern_strict(tern_tomb)
set_target_properties(tern_tomb PROPERTIES OUTPUT_NAME tern-tomb)
target_link_libraries(tern_tomb PRIVATE tern_tomb_game)
add_dependencies(tern_cli tern_tomb)
