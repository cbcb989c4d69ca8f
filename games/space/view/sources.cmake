foreach(name budget camera canopy complex exhaust flames kit light noise optics pad painter sky smoke sounds
    stand_ins synth view)
    target_sources(tern_space_game PRIVATE view/${name}.c)
endforeach()
file(GLOB view_shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/*.glsl)
tern_embed(tern_space_game SYMBOL space_view_shaders BASE view FILES ${view_shaders})
