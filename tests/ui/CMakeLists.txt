tern_test(ui LINKS tern::tern PkgConfig::SDL2 SOURCES main.c rig.c test_input.c test_layout.c test_settings.c)
target_compile_definitions(test_ui PRIVATE UI_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
