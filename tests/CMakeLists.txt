pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)
tern_compile_quickly()

set(TERN_SHARED_DIR "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH "Folder with outside test files; tests skip without it")

# What the tsan and fuzz presets build: only the programs that they run.
add_custom_target(tests_threads)
add_custom_target(tests_fuzz)

# tern_test(NAME SOURCES ... [LINKS ...] [LABELS ...])
# One cmocka program, run as the test NAME. LINKS defaults to tern::sim; tern_internals reaches private functions.
# Labels: `threads` also runs under ThreadSanitizer, `slow` runs only in the full suite, and `physics` runs
# on both physics libraries, for which it must link tern::sim or tern::tern.
function(tern_test name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LINKS;LABELS" ${ARGN})
    if(NOT ARG_LINKS)
        set(ARG_LINKS tern::sim)
    endif()
    add_executable(test_${name} ${ARG_SOURCES})
    set_target_properties(test_${name} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_compile_options(test_${name} PRIVATE -Wall -Wextra)
    target_compile_definitions(test_${name} PRIVATE _POSIX_C_SOURCE=200809L TERN_SHARED_DIR="${TERN_SHARED_DIR}")
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE ${ARG_LINKS} PkgConfig::CMOCKA)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES LABELS "${ARG_LABELS}" TIMEOUT 300)
    if("threads" IN_LIST ARG_LABELS)
        add_dependencies(tests_threads test_${name})
    endif()
    if("physics" IN_LIST ARG_LABELS)
        tern_test_on_spare(${name} test_${name})
        if("threads" IN_LIST ARG_LABELS AND TARGET tern_sim_spare)
            add_dependencies(tests_threads tern_sim_spare)
        endif()
    endif()
endfunction()

foreach(folder IN LISTS TERN_MODULES ITEMS text character cli space tomb fuzz project)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
