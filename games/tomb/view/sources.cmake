foreach(name bindings eye figures hud look menus meshes paint portals pose sounds sprays stage textures)
    target_sources(tern_tomb_game PRIVATE view/${name}.c)
endforeach()
tern_embed(tern_tomb_game SYMBOL tomb_view_files BASE view FILES surface.glsl)
