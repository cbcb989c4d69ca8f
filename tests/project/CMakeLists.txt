# Tests of the project as a whole. They check the build rather than the code, so sanitizer builds leave them out.
if(TERN_SANITIZE)
    return()
endif()

# scripts/matrix runs this from every compiler.
add_executable(maths_hash maths_hash.c)
tern_strict(maths_hash)
set_target_properties(maths_hash PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(maths_hash PRIVATE tern::sim)

# project_test(NAME SCRIPT ARGUMENT...): runs SCRIPT.sh in an empty folder of its own; see common.sh.
# It uses the physics library that `physics` names.
function(project_test name script)
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh
        "${CMAKE_CURRENT_BINARY_DIR}/${name}" ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS project TIMEOUT 900
        ENVIRONMENT "CC=${CMAKE_C_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR};PHYSICS=${physics};JOLT_DIR=${Jolt_DIR}")
endfunction()

set(physics ${TERN_PHYSICS_LIBRARY})
project_test(layers test_layers ${TERN_MODULES})
project_test(headers test_headers)
project_test(readme test_readme)
project_test(run_script test_run)
project_test(units_compile test_units)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    project_test(nothing_fused test_nothing_fused ${TERN_NUMERIC_FLAGS})
endif()
project_test(fetch_shared test_fetch shared)
set_property(TEST fetch_shared APPEND PROPERTY LABELS slow)
if(TARGET tern_video)
    set(video $<TARGET_FILE:tern_video>)
endif()
if(TERN_SHARED AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    project_test(libraries test_libraries $<TARGET_FILE:tern_sim> $<TARGET_FILE:tern> ${video})
endif()
if(TERN_INSTALL)
    project_test(install test_install ${PROJECT_BINARY_DIR} $<IF:$<IN_LIST:TERN_DEBUG,${TERN_DEFINITIONS}>,on,off>)
endif()

# Each of these builds the engine again.
get_property(spare GLOBAL PROPERTY TERN_PHYSICS_SPARE)
if(spare)
    project_test(fetch_static_${physics} test_fetch static)
    set_property(TEST fetch_static_${physics} APPEND PROPERTY LABELS slow)
    set(physics ${spare})
    project_test(install_${spare} test_install build off)
    set_property(TEST install_${spare} APPEND PROPERTY LABELS slow)
else()
    add_test(NAME other_physics_library COMMAND false)
    set_tests_properties(other_physics_library PROPERTIES DISABLED ON LABELS project)
endif()
project_test(fetch_static test_fetch static)
set_property(TEST fetch_static APPEND PROPERTY LABELS slow)
