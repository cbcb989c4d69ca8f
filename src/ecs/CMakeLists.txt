tern_module(ecs PART sim
    SOURCES
        access.c commands.c components.c entity.c events.c fingerprint.c hierarchy.c keepsakes.c list.c merge.c query.c reduce.c
        resource.c restore.c runner.c runner_params.c slots.c snapshot.c spawn.c state.c table.c table_rows.c value.c
        world.c)
