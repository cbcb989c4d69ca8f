target_sources(tern_tomb_game PRIVATE camera/camera.c camera/scene.c camera/space.c)
