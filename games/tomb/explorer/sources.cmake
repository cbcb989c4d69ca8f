target_sources(tern_tomb_game PRIVATE
    explorer/air.c explorer/clip.c explorer/explorer.c explorer/figure.c explorer/gaits.c explorer/handling.c
    explorer/harm.c explorer/ledges.c explorer/paint.c explorer/pose.c explorer/prop_art.c explorer/props.c
    explorer/standing.c explorer/water.c)
