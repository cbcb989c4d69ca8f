tern_test(yaml SOURCES test_yaml.c)
add_subdirectory(replay)
