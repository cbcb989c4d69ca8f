tern_test(core_memory SOURCES test_memory.c)
tern_test(core_containers SOURCES test_containers.c)
tern_test(core_log SOURCES test_log.c LINKS tern::sim Threads::Threads LABELS threads)
tern_test(core_scalar SOURCES test_scalar.c)
tern_test(core_transforms SOURCES test_transforms.c)
tern_test(core_geometry SOURCES test_geometry.c)

tern_test(core_scalar_dense SOURCES test_scalar.c LABELS slow)
target_compile_definitions(test_core_scalar_dense PRIVATE STRIDE=211)
