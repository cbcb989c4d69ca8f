file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/shaders shaders/*.glsl)
tern_module(render PART client SOURCES ${sources})
tern_embed(tern_render SYMBOL tern_render_shaders BASE shaders FILES ${shaders})
