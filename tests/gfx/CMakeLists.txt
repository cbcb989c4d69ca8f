tern_test(gfx
    SOURCES
        main.c rig.c test_device.c test_draws.c test_drivers.c test_effects.c test_oracles.c test_refusals.c
        test_sharing.c test_sprites.c test_states.c test_stock.c test_targets.c test_textures.c
    LINKS tern::tern PkgConfig::EPOXY)
target_include_directories(test_gfx PRIVATE ${PROJECT_SOURCE_DIR}/src)

tern_test(gfx_atlas SOURCES rig.c test_atlas_texture.c LINKS tern::tern PkgConfig::EPOXY)
tern_test(gfx_no_context SOURCES test_no_context.c LINKS tern_internals)

add_test(NAME gfx_capability_needs_answer
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test_capability.sh ${CMAKE_CURRENT_BINARY_DIR}/capability
        ${PROJECT_SOURCE_DIR} ${CMAKE_C_COMPILER} ${EPOXY_CFLAGS})

# The drawing tests with Mesa held to OpenGL 3.3, and without the later features that it would offer as extensions.
add_test(NAME gfx_gl33 COMMAND test_gfx)
set(later_features
    GL_ARB_ES2_compatibility GL_ARB_ES3_compatibility GL_ARB_base_instance GL_ARB_buffer_storage GL_ARB_clear_texture
    GL_ARB_clip_control GL_ARB_copy_image GL_ARB_explicit_uniform_location
    GL_ARB_gpu_shader5 GL_ARB_shading_language_420pack GL_ARB_texture_compression_bptc
    GL_ARB_texture_filter_anisotropic GL_EXT_texture_filter_anisotropic)
list(JOIN later_features " -" later_features)
set_tests_properties(gfx_gl33 PROPERTIES TIMEOUT 300 ENVIRONMENT
    "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330;MESA_EXTENSION_OVERRIDE=-${later_features}")
