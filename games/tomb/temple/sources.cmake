target_sources(tern_tomb_game PRIVATE
    temple/actors.c temple/bat.c temple/brush.c temple/cast.c temple/command.c temple/dawn.c temple/files.c
    temple/hound.c temple/hound_gaits.c temple/loot.c temple/music.c temple/noises.c temple/patterns.c
    temple/pictures.c temple/roost.c temple/scenery.c temple/shore.c temple/site.c temple/skies.c temple/temple.c
    temple/traps.c temple/winter.c)
