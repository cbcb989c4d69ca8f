foreach(name commands designs facets layout menu models needle pages parts passport ring scenery showcase slots statistics wares)
    target_sources(tern_tomb_game PRIVATE menu/${name}.c)
endforeach()
tern_embed(tern_tomb_game SYMBOL tomb_menu_files BASE menu FILES showcase.glsl)
# For localtime_r.
set_source_files_properties(menu/slots.c PROPERTIES COMPILE_DEFINITIONS _POSIX_C_SOURCE=200809L)
