// A system's world allows only what the system declared.
#include "app_fixtures.h"

static TernSystemFunction *offender;
static const char *offender_stage;

static void run_the_offender(void)
{
    TernApp *app = create_app(1);
    TernWorld *world = tern_app_world(app);
    tern_spawn(world, (Number), (Position), (Glow));
    tern_set_resource(world, (Score));
    tern_add_system(app, offender, .stage = offender_stage);
    tern_app_step(app);
    tern_app_frame(app, 0);
}

#define assert_refused(system, stage, fix)                                                    \
    (offender = (system), offender_stage = (stage), assert_panics(run_the_offender, #system), \
     assert_panics(run_the_offender, (fix)))

#define OFFENCE(name, access, deed)                                  \
    TERN_SYSTEM(name, entity(id), with(Number), TERN_PP_OPEN access) \
    {                                                                \
        (void)(deed);                                                \
    }                                                                \
    struct TernType

OFFENCE(gets, (world(w)), assert_non_null(tern_get(w, id, Position)));
OFFENCE(gets_many, (world(w)), tern_entity_get_many(w, &id, 1, TERN_TYPE(Position), (const void *[1]){0}));
OFFENCE(gets_with_resources, (read_resources(w)), assert_non_null(tern_get(w, id, Position)));
OFFENCE(edits, (world(w), lookup(Position)), tern_edit(w, id, Position));
OFFENCE(edits_many, (read_world(w)), tern_entity_edit_many(w, &id, 1, TERN_TYPE(Position), (void *[1]){0}));

TEST(an_undeclared_look_up_names_the_system_and_the_parameter)
{
    assert_refused(gets, NULL, "lookup(Position)");
    assert_refused(gets_many, NULL, "lookup(Position)");
    assert_refused(gets_with_resources, NULL, "lookup(Position)");
    assert_refused(edits, NULL, "write_lookup(Position)");
    assert_refused(edits_many, NULL, "write_lookup(Position)");
}

OFFENCE(reads_a_resource, (read_entities(w)), tern_resource(w, Score));
OFFENCE(edits_a_resource, (world(w), res(Score, score)), tern_edit_resource(w, Score));
OFFENCE(sends, (commands(w)), tern_send(w, (Hit)));

TEST(an_undeclared_resource_or_event_names_the_parameter)
{
    assert_refused(reads_a_resource, NULL, "res(Score");
    assert_refused(edits_a_resource, NULL, "write_res(Score");
    assert_refused(sends, NULL, "send(Hit)");
}

OFFENCE(spawns, (world(w)), tern_spawn(w, (Enemy)));
OFFENCE(spawns_many, (world(w)), tern_spawn_many(w, 2, NULL, 0, NULL));
OFFENCE(despawns, (read_world(w)), tern_despawn(w, id));
OFFENCE(despawns_all, (world(w)), tern_despawn_all(w, Number));
OFFENCE(sets, (world(w), write_lookup(Position)), tern_set(w, id, (Position)));
OFFENCE(removes, (world(w)), tern_remove(w, id, Position));
OFFENCE(disables, (world(w)), tern_disable(w, id, Position));
OFFENCE(reparents, (world(w)), tern_set_parent(w, id, NO_ENTITY));
OFFENCE(sets_a_resource, (world(w)), tern_set_resource(w, (Health)));

TEST(an_undeclared_change_asks_for_commands)
{
    assert_refused(spawns, NULL, "commands");
    assert_refused(spawns_many, NULL, "commands");
    assert_refused(despawns, NULL, "commands");
    assert_refused(despawns_all, NULL, "commands");
    assert_refused(sets, NULL, "commands");
    assert_refused(removes, NULL, "commands");
    assert_refused(disables, NULL, "commands");
    assert_refused(reparents, NULL, "commands");
    assert_refused(sets_a_resource, NULL, "commands");
}

OFFENCE(counts, (read_world(w)), tern_world_stats(w));
OFFENCE(merges, (commands(w)), tern_world_merge(w, tern_world_create()));
OFFENCE(clears, (write_resources(w)), tern_resource_clear(w));

TEST(calls_on_the_whole_world_ask_for_it)
{
    assert_refused(counts, NULL, "write_world");
    assert_refused(merges, NULL, "write_world");
    assert_refused(clears, NULL, "write_world");
}

OFFENCE(tick_reads_glow, (read_world(w)), assert_null(tern_get(w, id, Glow)));
OFFENCE(tick_tests_glow, (world(w)), tern_has(w, id, Glow));
OFFENCE(frame_edits, (write_entities(w)), tern_edit(w, id, Position));
OFFENCE(frame_edits_a_resource, (write_resources(w)), tern_edit_resource(w, Score));
OFFENCE(frame_despawns, (commands(w)), tern_despawn(w, id));
OFFENCE(frame_sets, (commands(w)), tern_set(w, id, (Enemy)));
OFFENCE(frame_removes, (commands(w)), tern_remove(w, id, Position));
OFFENCE(frame_disables, (commands(w)), tern_disable(w, id, Position));

TEST(ticks_may_not_read_presentation_nor_frames_write_the_simulation)
{
    assert_refused(tick_reads_glow, NULL, "presentation");
    assert_refused(tick_tests_glow, NULL, "presentation");
    assert_refused(frame_edits, TERN_FRAME_UPDATE, "simulation");
    assert_refused(frame_edits_a_resource, TERN_FRAME_UPDATE, "simulation");
    assert_refused(frame_despawns, TERN_FRAME_UPDATE, "simulation");
    assert_refused(frame_sets, TERN_FRAME_UPDATE, "simulation");
    assert_refused(frame_removes, TERN_FRAME_UPDATE, "simulation");
    assert_refused(frame_disables, TERN_FRAME_UPDATE, "simulation");
}

int test_access(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_undeclared_look_up_names_the_system_and_the_parameter),
        cmocka_unit_test(an_undeclared_resource_or_event_names_the_parameter),
        cmocka_unit_test(an_undeclared_change_asks_for_commands),
        cmocka_unit_test(calls_on_the_whole_world_ask_for_it),
        cmocka_unit_test(ticks_may_not_read_presentation_nor_frames_write_the_simulation),
    };
    return cmocka_run_group_tests_name("access", tests, NULL, NULL);
}
