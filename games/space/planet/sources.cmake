foreach(file noise shape continents craters triangle skeleton chunk footprint quarry ground patches stream grain paint terrain tour
        tour_view)
    target_sources(tern_space_game PRIVATE planet/${file}.c)
endforeach()
tern_embed(tern_space_game SYMBOL space_planet_shaders BASE planet FILES terrain.glsl continents.glsl craters.glsl)
