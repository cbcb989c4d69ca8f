foreach(name animation convert current effects flip floor frames grid patches play shelf sight sounds tomb triggers)
    target_sources(tern_tomb_game PRIVATE world/${name}.c)
endforeach()
