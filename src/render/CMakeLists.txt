tern_module(render PART client
    SOURCES collect.c cull.c cull_wide.c feature.c materials.c meshes.c models.c passes.c programs.c sort.c view.c)
tern_embed(tern_render SYMBOL tern_render_shaders BASE shaders
    FILES common.glsl resolve_fragment.glsl resolve_vertex.glsl surface_fragment.glsl surface_vertex.glsl)
