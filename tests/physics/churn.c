#include "churn.h"

enum {
    KEPT = 24
};

// Every event goes into `heard`, so that the world's hash depends on their order.
TERN_RESOURCE(Churn, (TernEntity, things, KEPT), (TernEntity, joints, 8), (TernEntity, paddle), (uint64_t, heard));

static TernEntity spawn_thing(TernWorld *world, TernRandom *random)
{
    const TernVec3 at = tern_vec3_add_scaled(tern_vec3(0, 3, 0), tern_random_in_sphere(random), 2);
    const TernShape shape = (TernShape)(TERN_SHAPE_BOX + tern_random_below(random, 4));
    const TernEntity thing =
        tern_spawn(world, (TernTransform, .position = at, .scale = {1, tern_random_below(random, 6) ? 1 : 0.5f, 1}),
                   (TernBody, .velocity = {0, -5, 0}, .continuous = tern_random_below(random, 4) == 0),
                   (TernCollider, .shape = shape, .radius = 0.4f, .bounce = 0.2f));
    if (tern_random_below(random, 3) == 0) {
        tern_spawn(world, (TernTransform, .position = {0.6f, 0, 0}), (TernParent, .entity = thing),
                   (TernCollider, .size = {0.5f, 0.5f, 0.5f}, .sensor = tern_random_below(random, 3) == 0));
    }
    return thing;
}

static void edit_thing(TernWorld *world, TernEntity thing, TernRandom *random)
{
    TernBody *body = tern_edit(world, thing, TernBody);
    switch (body ? tern_random_below(random, 10) : UINT32_MAX) {
    case 0:
        tern_edit(world, thing, TernCollider)->friction = tern_random_float(random);
        break;
    case 1:
        tern_edit(world, thing, TernTransform)->scale.x = tern_random_range(random, 0.7f, 1.2f);
        break;
    case 2:
        tern_edit(world, thing, TernTransform)->position.y += 1;
        break;
    case 3:
        body->motion = (TernMotion)tern_random_below(random, 3);
        break;
    case 4:
        body->damping = tern_random_float(random);
        body->force.y = 20000;
        break;
    case 5:
        tern_apply_impulse_at(world, thing, tern_vec3(500, 500, 0), tern_vec3(0, 1, 0));
        break;
    case 6:
        tern_entity_enable(world, thing, TERN_TYPE(TernCollider), !tern_enabled(world, thing, TernCollider));
        break;
    case 7:
        tern_set_parent(world, tern_first_child(world, thing), (TernEntity){0, 0});
        break;
    case 8:
        body->asleep = true;
        break;
    default:
        break;
    }
}

TERN_SYSTEM(stir, write_world(world), write_res(Churn, churn), res(TernTime, time), random(random))
{
    TernEntity *thing = &churn->things[tern_random_below(random, KEPT)];
    const uint32_t choice = tern_random_below(random, 8);
    if (choice < 2) {
        tern_despawn(world, *thing);
        *thing = spawn_thing(world, random);
    } else if (choice == 2) {
        TernEntity *joint = &churn->joints[tern_random_below(random, 8)];
        tern_despawn(world, *joint);
        *joint = tern_spawn(world, (TernJoint, .kind = (TernJointKind)tern_random_below(random, 5), .body = *thing,
                                    .other = churn->things[tern_random_below(random, KEPT)], .break_force = 2e5f,
                                    .motor = (TernMotor)tern_random_below(random, 3), .motor_strength = 500));
    } else if (choice == 3 && time->tick % 5 == 0) {
        const TernVec3 by = tern_vec3_scale(tern_random_in_sphere(random), 0.1f);
        tern_shift_origin(world, by, tern_vec3(0, 0, 0));
    } else {
        edit_thing(world, *thing, random);
    }
    tern_rotate_y(tern_edit(world, churn->paddle, TernTransform), 0.005f);
}

TERN_SYSTEM(listen, world(world), write_res(Churn, churn), receive(TernContactEvent, contacts, contact_count),
            receive(TernSensorEvent, sensings, sensing_count))
{
    for (size_t i = 0; i < contact_count; i++) {
        churn->heard = tern_hash_bytes(&contacts[i], offsetof(TernContactEvent, began), churn->heard);
    }
    for (size_t i = 0; i < sensing_count; i++) {
        churn->heard = tern_hash_bytes(&sensings[i], offsetof(TernSensorEvent, entered), churn->heard);
    }
    TernHit hits[6];
    const TernVolume middle = {.shape = TERN_SHAPE_SPHERE, .radius = 2};
    const size_t count = tern_overlap(world, &middle, &(TernHitFilter){.sensors = true}, hits, TERN_COUNT(hits));
    churn->heard = tern_hash_bytes(hits, count * sizeof *hits, churn->heard);
}

void add_churn(TernApp *app, int boxes)
{
    TernWorld *world = tern_app_world(app);
    tern_set_resource(world, (TernPhysics, .max_bodies = 1024, .max_contacts = 4096));
    tern_spawn(world, (TernTransform, .position = {0, -0.5f, 0}), (TernCollider, .size = {60, 1, 60}));
    tern_spawn(world, (TernCollider, .size = {3, 3, 3}, .sensor = true));
    const TernEntity paddle =
        tern_spawn(world, (TernBody, .motion = TERN_MOTION_KINEMATIC), (TernCollider, .size = {6, 1, 0.3f}));
    for (int i = 0; i < boxes; i++) {
        const int row = i / 4 % 4, level = i / 16;
        const TernVec3 at = {2.5f + (float)(i % 4) + 0.1f * (float)level, 0.6f + 1.1f * (float)level, (float)row};
        tern_spawn(world, (TernTransform, .position = at), (TernBody, .never_sleeps = true), (TernCollider));
    }
    tern_set_resource(world, (Churn, .paddle = paddle));
    tern_add_system(app, listen);
    tern_add_system(app, stir, .name = "stir_before");
    tern_add_system(app, stir, .name = "stir_after", .stage = TERN_LAST);
}
