tern_test(rollback LINKS tern_internals SOURCES rollback/main.c rollback/rig.c rollback/timeline.c rollback/wire.c)
