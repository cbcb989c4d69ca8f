foreach(file noise shape continents craters triangle skeleton chunk footprint ground terrain)
    target_sources(tern_space_game PRIVATE planet/${file}.c)
endforeach()
