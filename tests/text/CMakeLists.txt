tern_test(text LINKS tern::tern SOURCES block_font.c main.c rig.c test_fonts.c test_layout.c test_painting.c test_world.c)
