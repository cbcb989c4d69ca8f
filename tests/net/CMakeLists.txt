tern_test(net SOURCES main.c guards.c processes.c replication.c rig.c sessions.c LINKS tern_internals)
target_compile_definitions(test_net PRIVATE PROGRAM="$<TARGET_FILE:test_net>")
add_test(NAME net_processes COMMAND test_net processes)
set_tests_properties(net_processes PROPERTIES LABELS slow TIMEOUT 600)

include(rollback.cmake)
