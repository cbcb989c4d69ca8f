pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET GLOBAL epoxy)

tern_module(gfx PART client
    SOURCES
        buffer.c capability.c clear.c context.c device.c draw.c effect.c format.c glsl.c layout.c mapping.c
        presentation.c program.c query.c restore.c sampler.c sprite.c state.c stock.c stock_variant.c
        target.c texture.c texture_atlas.c texture_file.c texture_transfer.c uniform.c vertex_array.c
    LINKS PkgConfig::EPOXY)

tern_embed(tern_gfx SYMBOL tern_gfx_shaders BASE shaders
    FILES pbr.glsl sprite_fragment.glsl sprite_vertex.glsl stock_common.glsl stock_fragment.glsl stock_vertex.glsl)
