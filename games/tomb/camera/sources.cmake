target_sources(tern_tomb_game PRIVATE camera/camera.c camera/space.c)
