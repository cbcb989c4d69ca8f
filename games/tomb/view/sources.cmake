foreach(name bindings eye figures hud look meshes paint photos portals pose rumble sounds sprays stage stand_ins
    textures words)
    target_sources(tern_tomb_game PRIVATE view/${name}.c)
endforeach()
tern_embed(tern_tomb_game SYMBOL tomb_view_files BASE view FILES surface.glsl)
tern_embed(tern_tomb_game SYMBOL tomb_catalogues BASE view/po FILES de.po es.po fr.po)
