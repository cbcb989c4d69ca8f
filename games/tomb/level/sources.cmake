target_sources(tern_tomb_game PRIVATE
    info.c level/check.c level/check_art.c level/check_floor.c level/check_models.c level/check_rooms.c level/file.c)
