option(TERN_FUZZ "Build the libFuzzer targets; needs clang" OFF)
set(TERN_FUZZ_SECONDS 60 CACHE STRING "How long ctest runs each fuzz target")
if(NOT TERN_FUZZ)
    return()
endif()
if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "TERN_FUZZ needs clang: configure a new build folder with -DCMAKE_C_COMPILER=clang")
endif()

# The readers are compiled again with coverage, so that the rest of the build stays as it is.
add_library(tern_fuzzed STATIC instrumented_stb.c ../asset/model_check.c)
foreach(module core io ecs app asset)
    get_target_property(sources tern_${module} SOURCES)
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/${module}/)
    target_sources(tern_fuzzed PRIVATE ${sources})
endforeach()
set_target_properties(tern_fuzzed PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
target_include_directories(tern_fuzzed PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tests
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(tern_fuzzed PUBLIC _POSIX_C_SOURCE=200809L FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
target_compile_options(tern_fuzzed PUBLIC ${TERN_NUMERIC_FLAGS} -UNDEBUG -fsanitize=fuzzer-no-link,address,undefined
    -fno-sanitize-recover=all)
target_link_options(tern_fuzzed INTERFACE -fsanitize=fuzzer,address,undefined)
target_link_libraries(tern_fuzzed PUBLIC m Threads::Threads PkgConfig::ARCHIVE PkgConfig::JANSSON PkgConfig::STB PkgConfig::YAML)
# libstb's arithmetic overflows on damaged data, which spoils only pixels. Its memory errors and asserts do count.
set_source_files_properties(instrumented_stb.c PROPERTIES COMPILE_OPTIONS "-fno-sanitize=undefined;-w")

# tern_fuzz(NAME SEEDED_BY tests...)
# Builds fuzz_NAME.c. ctest first runs the named tests, which leave their files in the corpus.
function(tern_fuzz name)
    cmake_parse_arguments(ARG "" "" "SEEDED_BY" ${ARGN})
    set(corpus ${CMAKE_CURRENT_BINARY_DIR}/${name}_corpus)
    file(MAKE_DIRECTORY ${corpus})
    add_executable(fuzz_${name} fuzz_${name}.c)
    set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(fuzz_${name} PRIVATE tern_fuzzed)
    add_dependencies(tests_fuzz fuzz_${name})
    foreach(test IN LISTS ARG_SEEDED_BY)
        add_dependencies(fuzz_${name} test_${test})
        add_test(NAME seed_${test} COMMAND test_${test})
        set_tests_properties(seed_${test} PROPERTIES LABELS "slow;fuzz" FIXTURES_SETUP ${name}_seeds
            ENVIRONMENT TERN_FUZZ_SEEDS=${corpus})
    endforeach()
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${corpus} -max_total_time=${TERN_FUZZ_SECONDS} -max_len=16384
        -timeout=60 -entropic_scale_per_exec_time=1 -dict=${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict)
    math(EXPR timeout "${TERN_FUZZ_SECONDS} + 300")
    set_tests_properties(fuzz_${name} PROPERTIES LABELS "slow;fuzz" FIXTURES_REQUIRED ${name}_seeds TIMEOUT ${timeout})
endfunction()

tern_fuzz(gltf SEEDED_BY gltf_errors gltf_files gltf_materials gltf_meshes gltf_pose tangents)
tern_fuzz(image SEEDED_BY image)
tern_fuzz(snapshot SEEDED_BY ecs_stored)
target_include_directories(fuzz_snapshot PRIVATE ${PROJECT_SOURCE_DIR}/src)
