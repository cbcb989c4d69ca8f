tern_test(gfx
    SOURCES main.c rig.c test_oracles.c
    LINKS tern::tern PkgConfig::EPOXY)

# The same tests with Mesa held to OpenGL 3.3, and without the later features that it would offer as extensions.
add_test(NAME gfx_gl33 COMMAND test_gfx)
set(later_features
    GL_ARB_ES2_compatibility GL_ARB_ES3_compatibility GL_ARB_base_instance GL_ARB_buffer_storage GL_ARB_clear_texture
    GL_ARB_clip_control GL_ARB_copy_image GL_ARB_direct_state_access GL_ARB_explicit_uniform_location
    GL_ARB_get_texture_sub_image GL_ARB_gpu_shader5 GL_ARB_shading_language_420pack GL_ARB_texture_compression_bptc
    GL_ARB_texture_filter_anisotropic GL_EXT_texture_filter_anisotropic)
list(JOIN later_features " -" later_features)
set_tests_properties(gfx_gl33 PROPERTIES TIMEOUT 300 ENVIRONMENT
    "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330;MESA_EXTENSION_OVERRIDE=-${later_features}")
