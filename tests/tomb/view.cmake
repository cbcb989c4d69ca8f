tern_test(tomb_view SOURCES view/main.c view/test_pictures.c view/test_motion.c LINKS tern_tomb_support)
target_compile_definitions(test_tomb_view PRIVATE CACHE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/cache")
