foreach(name aim builder controls desk display edits files hangar overlay panels
        models/cabins models/engines models/hulls models/kit models/limbs models/models)
    target_sources(tern_space_game PRIVATE builder/${name}.c)
endforeach()
