tern_test(ghost SOURCES rig.c test_files.c test_showing.c ../../asset/builder.c ../../asset/model_check.c LABELS threads)
target_compile_definitions(test_ghost PRIVATE FIXTURE="${CMAKE_CURRENT_SOURCE_DIR}/version1.ghost")
