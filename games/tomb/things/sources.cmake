foreach(name block cog collapsing_floor contact decks door keyhole kinds pickup pillar switch)
    target_sources(tern_tomb_game PRIVATE things/${name}.c)
endforeach()
