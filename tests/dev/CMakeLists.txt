tern_test(dev SOURCES test_dev.c)
target_include_directories(test_dev PRIVATE ${PROJECT_SOURCE_DIR}/src)
