tern_test(io SOURCES test_io.c LINKS tern::sim Threads::Threads LABELS threads)
