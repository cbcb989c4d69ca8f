tern_test(space_parts LINKS tern_space_game SOURCES parts/main.c parts/test_builder.c parts/test_craft_files.c
    parts/test_own_parts.c parts/test_stock.c ../ui/rig.c)
target_compile_definitions(test_space_parts PRIVATE PARTS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/parts")
