# The gauge stands in for functions of the shared library, and reads the C library's own heap.
if(TERN_SHARED AND NOT TERN_SANITIZE AND TARGET tern_cli)
    add_library(soak_gauge MODULE gauge.c)
    set_target_properties(soak_gauge PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_compile_options(soak_gauge PRIVATE -Wall -Wextra)
    target_link_libraries(soak_gauge PRIVATE tern::sim ${CMAKE_DL_LIBS})
    add_test(NAME soak COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/soak.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(soak PROPERTIES LABELS slow TIMEOUT 900)
endif()
