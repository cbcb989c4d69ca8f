# ecs_test(NAME SUITES ... [SOURCES ...] [LINKS ...] [LABELS ...])
# One program from several files. The suite X is the function test_X in test_X.c.
function(ecs_test name)
    cmake_parse_arguments(ARG "" "" "SUITES;SOURCES;LINKS;LABELS" ${ARGN})
    set(suites "")
    foreach(suite IN LISTS ARG_SUITES)
        string(APPEND suites " each(test_${suite})")
        list(APPEND ARG_SOURCES test_${suite}.c)
    endforeach()
    configure_file(main.c.in ${name}_main.c @ONLY)
    tern_test(${name} SOURCES ${CMAKE_CURRENT_BINARY_DIR}/${name}_main.c fixtures.c ${ARG_SOURCES}
        ${PROJECT_SOURCE_DIR}/tests/support/watched_memory.c LINKS ${ARG_LINKS} LABELS ${ARG_LABELS})
endfunction()

# As a plug-in does, it takes the engine from the program that loads it.
add_library(ecs_plugin SHARED shared_type_library.c)
set_target_properties(ecs_plugin PROPERTIES C_STANDARD 11 LINK_LIBRARIES "")
target_include_directories(ecs_plugin PRIVATE ${PROJECT_SOURCE_DIR}/include)

ecs_test(ecs_world SUITES entities bundles queries lists resources hierarchy snapshots model shared_types
    SOURCES shared_type_file.c LINKS ecs_plugin tern::sim)
ecs_test(ecs_slots SUITES slots LINKS tern_internals)
ecs_test(ecs_serial SUITES access memory shortcuts SOURCES colony.c)
ecs_test(ecs_systems SUITES merge params splitting presentation SOURCES colony.c LABELS threads)

add_executable(ecs_stored_writer stored_writer.c colony.c)
set_target_properties(ecs_stored_writer PROPERTIES C_STANDARD 11 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_include_directories(ecs_stored_writer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ecs_stored_writer PRIVATE tern::sim PkgConfig::CMOCKA)

ecs_test(ecs_stored SUITES stored stored_format stored_games SOURCES stored_fixtures.c colony.c)
add_dependencies(test_ecs_stored ecs_stored_writer)
set_source_files_properties(test_stored_games.c PROPERTIES COMPILE_DEFINITIONS
    "FIXTURE_PATH=\"${CMAKE_CURRENT_SOURCE_DIR}/version1.snapshot\";OUTPUT_DIR=\"${CMAKE_CURRENT_BINARY_DIR}\"")
target_compile_definitions(test_ecs_stored PRIVATE WRITER_PATH="$<TARGET_FILE:ecs_stored_writer>")
