// Any bytes, as the state of physics in a snapshot, give a world that steps and can be stored again.
#include "physics/still_life.h"
#include "physics/tamper.h"

#include <tern/scene.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void ignore(void *user, TernLogLevel level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    // Large limits are valid, and would only slow each run down.
    const uint32_t limits[] = {64, 64};
    tern_log_set_sink((TernLogSink){.write = ignore});
    TernApp *app = tern_app_create_bare(&(TernAppDesc){.headless = true, .threads = 1});
    TernWorld *world = tern_app_world(app);
    tern_app_add_feature(app, tern_scene_feature(), NULL);
    tern_app_add_feature(app, tern_physics_feature(), NULL);
    tern_set_resource(world, (TernPhysics, .max_bodies = limits[0], .max_contacts = limits[1]));
    add_still_life(world);
    TERN_ASSERT(size % 2 ? tern_app_step(app) : tern_app_start(app), "%s", tern_error());

    TernSnapshot *snapshot = tern_snapshot_create();
    Tamper tamper;
    tern_snapshot_take(snapshot, world);
    tamper_open(&tamper, snapshot);
    tamper_set(&tamper, NULL, data, size);
    if (size >= sizeof(uint32_t) + sizeof limits) {
        memcpy(tamper.bytes.items + sizeof(uint32_t), limits, sizeof limits);
    }
    tern_snapshot_take(snapshot, tamper.world);
    for (int round = 0; round < 2 && tern_app_restore(app, snapshot); round++) {
        tern_cast_ray(world, (TernRay){{0, 9, 0}, {0, -1, 0}}, 20, &(TernHitFilter){.sensors = true}, NULL);
        for (int tick = 0; tick < 3; tick++) {
            tern_app_step(app);
        }
        tern_snapshot_take(snapshot, world);
    }
    tamper_close(&tamper);
    tern_snapshot_destroy(snapshot);
    tern_app_destroy(app);
    return 0;
}
