# No flag here may make code faster than a user's own release build would.
add_executable(tern-bench main.c heap.c measure.c report.c
    ecs/floor_loops.c ecs/floor_storage.c ecs/ours.c ecs/rows.c ecs/work.c)
tern_strict(tern-bench)
target_include_directories(tern-bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tern-bench PRIVATE _POSIX_C_SOURCE=200809L
    BENCH_BUILD="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION} $<CONFIG>")
target_link_libraries(tern-bench PRIVATE tern::sim Threads::Threads)
target_sources(tern-bench PRIVATE saves.c server.c textures.c)
target_link_libraries(tern-bench PRIVATE PkgConfig::YAML)

find_package(EnTT 3.16 CONFIG QUIET)
if(EnTT_FOUND)
    target_sources(tern-bench PRIVATE ecs/entt.cpp)
    set_target_properties(tern-bench PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
    target_compile_definitions(tern-bench PRIVATE BENCH_HAS_ENTT)
    target_link_libraries(tern-bench PRIVATE EnTT::EnTT)
endif()

target_sources(tern-bench PRIVATE physics/ours.c physics/rows.c)
if(TERN_PHYSICS_LIBRARY STREQUAL "jolt")
    # A library of its own, so that Jolt's processor flags reach no other contender.
    add_library(bench_jolt OBJECT physics/jolt.cpp)
    set_target_properties(bench_jolt PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
    target_include_directories(bench_jolt PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_options(bench_jolt PRIVATE -fno-rtti -fno-exceptions $<$<CONFIG:RelWithDebInfo>:-g1>)
    if(TERN_SANITIZE MATCHES "undefined")
        target_compile_options(bench_jolt PRIVATE -fno-sanitize=vptr)
    endif()
    target_link_libraries(bench_jolt PRIVATE tern::sim tern_uses_jolt)
    target_compile_definitions(tern-bench PRIVATE BENCH_HAS_JOLT)
    target_link_libraries(tern-bench PRIVATE bench_jolt ${TERN_jolt_LINKS})
endif()

target_sources(tern-bench PRIVATE characters.c cubes.c draw.c lights.c particles.c sprites.c)
tern_embed(tern-bench SYMBOL bench_models BASE ${PROJECT_SOURCE_DIR}/examples FILES robot.glb)
target_link_libraries(tern-bench PRIVATE tern::tern PkgConfig::EPOXY PkgConfig::SDL2)

target_sources(tern-bench PRIVATE terrain.c)
target_link_libraries(tern-bench PRIVATE tern_space_game)

if(TERN_BUILD_TESTS)
    add_test(NAME bench_agrees COMMAND tern-bench --check)
    set_tests_properties(bench_agrees PROPERTIES TIMEOUT 300)
endif()
