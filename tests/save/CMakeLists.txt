tern_test(yaml SOURCES test_yaml.c)
