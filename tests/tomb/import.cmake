tern_test(tomb_import SOURCES import/main.c import/games.c import/finding.c import/packs.c import/disc.c
    LINKS tern_tomb_guide PkgConfig::ARCHIVE PkgConfig::JANSSON)
target_compile_definitions(test_tomb_import PRIVATE TOMB_PROGRAM="$<TARGET_FILE:tern_tomb>"
    TOMB_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/import")
add_dependencies(test_tomb_import tern_tomb)
add_test(NAME tomb_disc COMMAND test_tomb_import disc)
set_tests_properties(tomb_disc PROPERTIES TIMEOUT 300)
if(TARGET tern_video)
    target_link_libraries(test_tomb_import PRIVATE tern::video)
    target_compile_definitions(test_tomb_import PRIVATE TOMB_HAS_VIDEO)
endif()
