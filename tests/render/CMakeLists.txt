tern_test(render SOURCES main.c rig.c test_frames.c test_geometry.c test_shading.c LINKS tern::tern tern_gltf_builder)
