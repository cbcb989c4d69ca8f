tern_test(yaml SOURCES test_yaml.c)
tern_test(rewinding SOURCES test_rewind.c)
tern_test(saves SOURCES main.c test_games.c test_scenes.c test_values.c test_versions.c village.c
    LINKS tern::sim tern_gltf_builder LABELS threads)
target_compile_definitions(test_saves PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}" OWN_PATH="$<TARGET_FILE:test_saves>")
add_subdirectory(ghost)
add_subdirectory(replay)
