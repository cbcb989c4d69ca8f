#include "rig.h"
#include "support/allocations.h"

atomic_size_t allocations;

TERN_SYSTEM(run, write(TernTransform, t), with(Runner), res(TernTime, time))
{
    t->position.x = (float)time->tick / 4;
    t->rotation = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), (float)time->tick / 100);
}

TERN_SYSTEM(record, read_world(world), write_res(Recording, recording), res(TernTime, time))
{
    if (recording->ghost && (time->tick - 1) % TERN_MAX(recording->every, 1) == 0 &&
        !tern_ghost_record(recording->ghost, world, recording->entities, 2)) {
        tern_fail(world, "%s", tern_error());
    }
}

TernApp *open_app(int tick_rate)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true, .tick_rate = tick_rate, .threads = 2});
    tern_app_add_feature(app, tern_interpolation_feature(), NULL);
    tern_app_add_feature(app, tern_ghost_feature(), NULL);
    tern_set_resource(tern_app_world(app), (Recording));
    tern_add_system(app, run);
    tern_add_system(app, record, .stage = TERN_LAST);
    assert_string_equal(tern_app_start(app) ? "" : tern_error(), "");
    return app;
}

TernEntity spawn_runner(TernApp *app)
{
    return tern_spawn(tern_app_world(app), (Runner), (TernModel, .asset = TERN_CONE, .tint = {255, 128, 0, 255}));
}

void step(TernApp *app, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        assert_string_equal(tern_app_step(app) ? "" : tern_error(), "");
    }
}

TernGhost *record_run(uint32_t every)
{
    TernApp *app = open_app(60);
    TernGhost *ghost = tern_ghost_create(NULL);
    const TernEntity runner = spawn_runner(app);
    tern_set_resource(tern_app_world(app), (Recording, .ghost = ghost, .entities = {runner}, .every = every));
    step(app, 200);
    tern_app_destroy(app);
    return ghost;
}

void show_tick(TernApp *app, double tick)
{
    TernWorld *world = tern_app_world(app);
    const TernTime *time = tern_resource(world, TernTime);
    step(app, (int)tick - 1 - (int)time->tick);
    const double shown = (double)time->tick - 1 + tern_resource(world, TernFrame)->alpha;
    assert_true(tick >= shown);
    assert_true(tern_app_frame(app, (tick - shown) / tern_resource(world, TernOptions)->tick_rate));
}

TERN_QUERY(Figures, entity(id), read(TernGhostFigure, figure), presentation_only);

TernEntity figure(TernApp *app, uint32_t index)
{
    TernEntity found = {0};
    tern_each (Figures, row, tern_query(tern_app_world(app), Figures)) {
        found = row.figure->index == index ? row.id : found;
    }
    return found;
}

const TernTransform *figure_place(TernApp *app, uint32_t index)
{
    const TernTransform *place = tern_get(tern_app_world(app), figure(app, index), TernTransform);
    assert_non_null(place);
    return place;
}

int main(void)
{
    count_allocations(&allocations);
    return run_showing_tests() + run_file_tests() != 0;
}
