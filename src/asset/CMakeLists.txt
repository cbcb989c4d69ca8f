pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(VORBIS REQUIRED IMPORTED_TARGET GLOBAL vorbisfile)

tern_module(asset PART sim
    SOURCES
        atlas.c atlas_layout.c atlas_paint.c atlas_sources.c atlas_stored.c gltf.c gltf_accessors.c
        gltf_buffers.c gltf_clips.c gltf_images.c gltf_materials.c gltf_meshes.c gltf_nodes.c gltf_objects.c gltf_uri.c
        image.c image_bmp.c image_hdr.c image_jpeg.c image_png.c json.c mesh.c mesh_builder.c pool.c pose.c
        shapes.c sound.c sound_samples.c sound_tone.c sound_vorbis.c sound_wav.c tangents.c
    LINKS PkgConfig::JANSSON PkgConfig::STB PkgConfig::VORBIS)
