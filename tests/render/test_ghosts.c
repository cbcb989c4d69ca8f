#include "rig.h"

RIG_TEST(a_ghost_is_drawn_see_through_where_its_entity_was)
{
    const TernEntity runner = rig_place(rig, UNLIT(.asset = TERN_QUAD, .tint = {0, 200, 0, 255}), -0.5f, 0, 1);
    rig_place(rig, UNLIT(.asset = TERN_QUAD, .tint = {200, 0, 0, 255}), -0.5f, 0.5f, 0);
    rig_frame(rig, 0);
    TernGhost *ghost = tern_ghost_create(NULL);
    assert_true(tern_ghost_record(ghost, rig->world, &runner, 1));
    tern_despawn(rig->world, runner);
    tern_ghost_show(rig->world, ghost, &(TernGhostShowOptions){.tint = {255, 255, 255, 102}});
    rig_frame(rig, 0);
    assert_pixel(rig, -0.5f, -0.25f, 0, encode(0.4 * decode(200)), 0);
    assert_pixel(rig, -0.5f, 0.25f, encode(0.6 * decode(200)), encode(0.4 * decode(200)), 0);
    assert_black(rig, 0.5f, 0);
    tern_ghost_destroy(ghost);
    rig_frame(rig, 0);
    assert_black(rig, -0.5f, -0.25f);
}

int run_ghost_tests(void)
{
    const struct CMUnitTest tests[] = {rig_test(a_ghost_is_drawn_see_through_where_its_entity_was)};
    return cmocka_run_group_tests_name("ghosts", tests, NULL, NULL);
}
