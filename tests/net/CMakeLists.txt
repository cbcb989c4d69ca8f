tern_test(net SOURCES main.c rig.c sessions.c LABELS threads)
include(rollback.cmake)
