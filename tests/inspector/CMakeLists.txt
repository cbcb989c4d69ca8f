tern_test(inspector LINKS tern::tern SOURCES model.c panels.c $<TARGET_OBJECTS:tern_inspecting>)
target_include_directories(test_inspector PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_inspector PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")

# A program that does not link the library gets it from beside the engine's.
if(TERN_SHARED)
    add_executable(inspector_host host.c)
    target_link_libraries(inspector_host PRIVATE tern::tern)
    add_dependencies(test_inspector tern_inspector)
    add_test(NAME inspector_loads COMMAND inspector_host --headless --ticks 2 --inspect --trace inspector.json)
    add_test(NAME inspector_ran COMMAND grep -q inspector/work inspector.json)
    set_tests_properties(inspector_loads PROPERTIES FIXTURES_SETUP inspector_trace)
    set_tests_properties(inspector_ran PROPERTIES FIXTURES_REQUIRED inspector_trace)
endif()
