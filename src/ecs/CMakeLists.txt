tern_module(ecs PART sim
    SOURCES
        access.c commands.c components.c entity.c events.c fingerprint.c hierarchy.c keepsakes.c list.c merge.c query.c reduce.c
        resource.c restore.c runner.c runner_params.c shortcuts.c slots.c snapshot.c spawn.c state.c stored_bytes.c stored_read.c
        stored_schema.c stored_values.c stored_write.c table.c table_rows.c value.c world.c)
