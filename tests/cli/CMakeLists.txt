tern_test(cli SOURCES test_cli.c LINKS tern_gltf_builder PkgConfig::JANSSON)
target_compile_definitions(test_cli PRIVATE TERN_COMMAND="$<TARGET_FILE:tern_cli>")
add_dependencies(test_cli tern_cli)
