tern_test(tomb_menu SOURCES menu/main.c menu/rings.c menu/play.c menu/words.c LINKS tern_tomb_support)
target_compile_definitions(test_tomb_menu PRIVATE GAME_FOLDER="${PROJECT_SOURCE_DIR}/games/tomb"
    CACHE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/cache")
