# tern-dev, in which `tern dev` runs a game. It loads the game as a library, so the engine must be one too.
if(TERN_SHARED AND (TERN_BUILD_TOOLS OR TERN_BUILD_TESTS OR TERN_BUILD_BENCH))
    add_executable(tern_dev builder.c main.c panel.c session.c)
    tern_strict(tern_dev)
    set_target_properties(tern_dev PROPERTIES OUTPUT_NAME tern-dev ENABLE_EXPORTS ON C_VISIBILITY_PRESET hidden)
    target_include_directories(tern_dev PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(tern_dev PRIVATE _GNU_SOURCE)
    target_link_libraries(tern_dev PRIVATE tern::tern ${CMAKE_DL_LIBS})
endif()
