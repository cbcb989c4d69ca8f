foreach(name effects fires recipes sheets streaks)
    target_sources(tern_tomb_game PRIVATE effects/${name}.c)
endforeach()
