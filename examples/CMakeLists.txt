# tern_example(NAME [LINKS ...] [ARGS ...] [EXPECT regex])
# Builds NAME.c as examples/NAME in the build folder. The test example_NAME runs it there with ARGS; it must exit with
# status 0, and its output must match EXPECT. LINKS defaults to tern::sim.
function(tern_example name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "EXPECT" "LINKS;ARGS")
    if(NOT ARG_LINKS)
        set(ARG_LINKS tern::sim)
    endif()
    add_executable(example_${name} ${name}.c)
    tern_strict(example_${name})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(example_${name} PRIVATE ${ARG_LINKS})
    add_test(NAME example_${name} COMMAND ${CMAKE_COMMAND} "-DCOMMAND=$<TARGET_FILE:example_${name}>;${ARG_ARGS}"
        "-DEXPECT=${ARG_EXPECT}" -P ${PROJECT_SOURCE_DIR}/cmake/TernExpect.cmake)
    set_tests_properties(example_${name} PROPERTIES LABELS example TIMEOUT 300)
endfunction()

tern_example(units EXPECT "250 m up at 50 m/s")
tern_example(bricks LINKS tern::tern ARGS --demo bricks.png EXPECT "2 draw calls, 0 refused.score [1-9][0-9]+, lives 3")
tern_example(custom_shader LINKS tern::tern ARGS --demo custom_shader.png EXPECT "28802 triangles, 0 refused")
