tern_test(io SOURCES test_io.c LINKS tern::sim Threads::Threads LABELS threads)
tern_test(mounts SOURCES mounts_main.c packers.c test_archives.c test_discs.c test_import.c
    LINKS tern::sim Threads::Threads LABELS threads)
target_compile_definitions(test_mounts PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures/")
tern_test(translations SOURCES test_translations.c LINKS tern::sim Threads::Threads LABELS threads)
target_compile_definitions(test_translations PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures/")
