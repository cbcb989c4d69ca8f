# app_test(NAME SUITES ... [SOURCES ...] [LINKS ...] [LABELS ...])
# One program from several files. The suite X is the function test_X in test_X.c.
function(app_test name)
    cmake_parse_arguments(ARG "" "" "SUITES;SOURCES;LINKS;LABELS" ${ARGN})
    set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set(suites "")
    foreach(suite IN LISTS ARG_SUITES)
        string(APPEND suites " each(test_${suite})")
        list(APPEND ARG_SOURCES test_${suite}.c)
    endforeach()
    configure_file(${here}/main.c.in ${name}_main.c @ONLY)
    tern_test(${name} SOURCES ${CMAKE_CURRENT_BINARY_DIR}/${name}_main.c ${here}/fixtures.c ${ARG_SOURCES}
        ${PROJECT_SOURCE_DIR}/tests/support/watched_memory.c LINKS ${ARG_LINKS} LABELS ${ARG_LABELS})
endfunction()

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)

app_test(app_schedule SUITES stages order params pipelines loops events features scenarios mistakes)
app_test(app_program SUITES clock check flags reports SOURCES program.c LINKS tern::sim PkgConfig::JANSSON)
app_test(app_threads SUITES threads determinism model SOURCES plan.c plan_app.c plan_model.c LABELS threads)
app_test(app_cost SUITES cost LINKS tern_internals)

add_test(NAME app_threads_long COMMAND test_app_threads)
set_tests_properties(app_threads_long PROPERTIES LABELS slow TIMEOUT 900 ENVIRONMENT TERN_TEST_SEEDS=1500)
