foreach(name blade block boulder cog collapsing_floor contact crystal dart decks door embers falling_ceiling flame hammer
        keyhole kinds lava_flow lightning midas pickup pillar scene scion spikes stages switch sword trap weather)
    target_sources(tern_tomb_game PRIVATE things/${name}.c)
endforeach()
