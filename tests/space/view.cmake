tern_test(space_view LINKS tern_space_game
    SOURCES view/main.c view/test_camera.c view/test_pictures.c view/test_sounds.c)
