target_sources(tern_tomb_game PRIVATE
    temple/command.c temple/files.c temple/roost.c temple/noises.c temple/patterns.c temple/pictures.c temple/scenery.c temple/site.c temple/temple.c)
