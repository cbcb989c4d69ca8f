tern_module(ecs PART sim
    SOURCES
        access.c commands.c components.c crossing.c entity.c events.c fingerprint.c hierarchy.c keepsakes.c list.c merge.c
        outside.c query.c reduce.c resource.c restore.c runner.c runner_lanes.c runner_params.c
        shortcuts.c slots.c snapshot.c spawn.c state.c stored_bytes.c stored_read.c
        stored_schema.c stored_values.c stored_write.c table.c table_rows.c value.c world.c)

# Intel cores from Skylake to Comet Lake decode a jump slowly if it touches a 32-byte boundary, and spawning and moving
# entities is mostly jumps.
include(CheckCCompilerFlag)
check_c_compiler_flag(-Wa,-mbranches-within-32B-boundaries TERN_CAN_ALIGN_JUMPS)
# gcc's straight-line vectoriser carries each handle through vector registers, at twice the instructions.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set_source_files_properties(components.c entity.c spawn.c TARGET_DIRECTORY tern_ecs
        PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()
if(TERN_CAN_ALIGN_JUMPS)
    target_compile_options(tern_ecs PRIVATE -Wa,-mbranches-within-32B-boundaries)
endif()
