tern_test(character SOURCES main.c test_camera.c test_riding.c test_walking.c LABELS physics)
tern_test(character_crowd SOURCES test_crowd.c LABELS physics threads)
