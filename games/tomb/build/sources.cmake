target_sources(tern_tomb_game PRIVATE
    build/boxes.c build/builder.c build/faces.c build/film.c build/lighting.c build/meshes.c build/models.c build/palette.c
    build/pictures.c build/rooms.c build/sectors.c build/shape.c)
