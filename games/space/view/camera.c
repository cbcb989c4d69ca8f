// The camera that circles the craft.
#include "../flight/flight.h"
#include "stage.h"

#include <tern/input.h>

#define STEEPEST TERN_DEGREES(89.0f)
#define FROM_THE_SUN TERN_DEGREES(66.0f) // How far round from the sunlit side it stands.
#define RADIANS_PER_UNIT 0.005f
#define RADIANS_PER_SECOND 1.6f
#define FASTEST_HORIZON 1.0f // In radians a second. A horizon that warp spins faster is not followed.
#define CLEARANCE 2.6f       // Above the ground, in metres, and so above the deck too.
#define FARTHEST 5e7f

TERN_STRUCT(SpaceBoom,          //
            (TernQuat, level),  // Its +Y is up. It is carried along with the vertical, and never turns about it.
            (TernVec3, up),     // The true one, a frame ago.
            (TernVec3, center), // Of the craft, in its own space.
            (float, yaw), (float, tilt), (float, fit), (float, zoom), (TernEntity, craft), (uint32_t, body),
            (uint64_t, tick), (bool, placed), (bool, by_hand), (bool, dragging));

// What there is to look at.
typedef struct Subject {
    TernTransform transform;
    TernVec3 center;
    float fit;         // The distance that suits its size.
    TernVec3 travel;   // Its velocity over the ground.
    TernVec3 landmark; // The way to a planet that hangs low in its moon's sky, or zero.
} Subject;

static float ease(float rate, float dt)
{
    return 1 - tern_exp(-rate * dt);
}

static void follow_horizon(SpaceBoom *boom, const SpaceSight *sight, uint32_t body, float dt)
{
    const bool spinning = body == boom->body && tern_vec3_angle(boom->up, sight->up) > FASTEST_HORIZON * dt + 1e-4f;
    if (!spinning) {
        const TernQuat carried =
            body == boom->body ? tern_quat_mul(tern_quat_between(boom->up, sight->up), boom->level) : boom->level;
        const TernQuat rest = tern_quat_between(tern_quat_rotate(carried, tern_vec3(0, 1, 0)), sight->up);
        boom->level =
            tern_quat_normalize(tern_quat_mul(tern_quat_slerp(tern_quat_identity(), rest, ease(1.5f, dt)), carried));
    }
    boom->up = sight->up;
    boom->body = body;
}

// The horizon a little above the middle of the picture. From far away, the planet beside the craft.
static float best_tilt(const SpaceSight *sight, const Subject *subject)
{
    const double radius = sight->body->shape.radius;
    const float dip = tern_acos((float)(radius / (radius + TERN_MAX(sight->altitude, 0))));
    const float tilt = tern_min(dip + TERN_DEGREES(5.0f), TERN_DEGREES(74.0f));
    const float rise = tern_asin(tern_vec3_dot(subject->landmark, sight->up));
    return tern_vec3_length(subject->landmark) > 0 ? tern_min(tilt, TERN_DEGREES(19.0f) - rise) : tilt;
}

// A heading `turn` from a direction, on the side nearer to `yaw`. Its length is that of the direction's level part.
static TernVec2 beside(const SpaceBoom *boom, TernVec3 direction, float turn, float yaw)
{
    const TernVec3 way = tern_quat_rotate(tern_quat_inverse(boom->level), direction);
    const float along = tern_atan2(way.x, way.z);
    return tern_vec2_scale(tern_vec2_from_angle(along + (tern_angle_delta(along, yaw) < 0 ? -turn : turn)),
                           tern_vec2_length(tern_vec2(way.x, way.z)));
}

// With the sun over one shoulder and, once the craft is under way, abreast of it. A landmark overrules both.
static float best_yaw(const SpaceBoom *boom, const SpaceSight *sight, const Subject *subject)
{
    const TernVec2 lit = beside(boom, sight->to_sun, FROM_THE_SUN, boom->yaw);
    const TernVec2 abreast =
        beside(boom, tern_vec3_clamp_length(tern_vec3_scale(subject->travel, 0.002f), 1.1f), TERN_PI / 2, boom->yaw);
    const TernVec2 facing = beside(boom, tern_vec3_scale(subject->landmark, -20), TERN_DEGREES(14.0f), boom->yaw);
    const TernVec2 sum = tern_vec2_add_scaled(tern_vec2_add(tern_vec2_add(lit, abreast), facing),
                                              tern_vec2_from_angle(boom->yaw), 0.02f);
    return tern_atan2(sum.y, sum.x);
}

static void place(SpaceBoom *boom, const SpaceSight *sight, const Subject *subject, const SpaceCameraStart *start)
{
    const TernDQuat surface = sight->pose.rotation;
    const TernDVec3 up = tern_dquat_rotate(tern_dquat_inverse(surface), tern_dvec3_from_vec3(sight->up));
    *boom = (SpaceBoom){.level = tern_quat_from_dquat(tern_dquat_mul(surface, space_upright(up))),
                        .up = sight->up,
                        .center = subject->center,
                        .fit = subject->fit,
                        .zoom = start->distance >= 1 ? start->distance / subject->fit : 1,
                        .placed = true,
                        .by_hand = start->bearing >= 0 || start->tilt > -90};
    // On the ground it starts from the south, which puts the east on the right. Otherwise the sun picks the side.
    const TernVec3 sun = tern_quat_rotate(tern_quat_inverse(boom->level), sight->to_sun);
    boom->yaw = tern_vec3_length(subject->travel) > 250 ? tern_atan2(sun.x, sun.z) : 0;
    boom->yaw = start->bearing >= 0 ? -TERN_DEGREES(start->bearing) : best_yaw(boom, sight, subject);
    boom->tilt = start->tilt > -90 ? TERN_DEGREES(start->tilt) : best_tilt(sight, subject);
}

static float held(const TernControls *controls, const char *action)
{
    return tern_frame_action(controls, 0, action).value;
}

// Follows the events in order, so that even in a long frame only motion with a button down counts.
static TernVec2 dragged(SpaceBoom *boom, TernAction drag, const TernControlEvent *events, size_t count)
{
    TernVec2 motion = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const TernControlEvent event = events[i];
        if (event.control >= TERN_MOUSE_LEFT && event.control <= TERN_MOUSE_FORWARD) {
            boom->dragging = event.value != 0 && (drag.down || drag.pressed);
        }
        motion.x -= boom->dragging && event.control == TERN_MOUSE_MOTION_X ? event.value : 0;
        motion.y += boom->dragging && event.control == TERN_MOUSE_MOTION_Y ? event.value : 0;
    }
    boom->dragging = drag.down;
    return motion;
}

static void steer(SpaceBoom *boom, const TernControls *controls, TernVec2 motion, float dt)
{
    const TernVec2 turn = tern_vec2_add_scaled(tern_vec2_scale(motion, RADIANS_PER_UNIT),
                                               tern_vec2(held(controls, "camera_turn"), held(controls, "camera_tilt")),
                                               RADIANS_PER_SECOND * dt);
    boom->by_hand |= turn.x != 0 || turn.y != 0;
    boom->yaw = tern_angle_wrap(boom->yaw + turn.x);
    boom->tilt = tern_clamp(boom->tilt + turn.y, -STEEPEST, STEEPEST);
    const float notches = held(controls, "camera_wheel") + held(controls, "camera_zoom") * 8 * dt;
    boom->zoom = tern_clamp(boom->zoom * tern_exp2(-notches / 4), 0.25f, FARTHEST / boom->fit);
    boom->placed = !tern_frame_action(controls, 0, "camera_reset").pressed;
}

static void settle(SpaceBoom *boom, const SpaceSight *sight, const Subject *subject, float dt)
{
    boom->center = tern_vec3_lerp(boom->center, subject->center, ease(2, dt));
    boom->fit = tern_lerp(boom->fit, subject->fit, ease(1, dt));
    if (!boom->by_hand) {
        const float gap = tern_angle_delta(boom->yaw, best_yaw(boom, sight, subject));
        boom->yaw = tern_angle_wrap(boom->yaw + tern_clamp(0.3f * gap, -0.08f, 0.08f) * dt);
        boom->tilt = tern_lerp(boom->tilt, best_tilt(sight, subject), ease(1, dt));
    }
}

static void aim(SpaceView *view, const SpaceBoom *boom, const SpaceUniverse *universe, float alpha, TernVec3 focus)
{
    const TernQuat facing = tern_quat_mul(boom->level, tern_quat_from_euler(tern_vec3(-boom->tilt, boom->yaw, 0)));
    const TernVec3 wanted = tern_quat_rotate(facing, tern_vec3(0, 0, boom->fit * boom->zoom));
    const SpaceSight there = space_sight(universe, boom->body, alpha, tern_vec3_add(focus, wanted));
    const TernVec3 offset = tern_vec3_add_scaled(wanted, there.up, tern_max(CLEARANCE - space_sight_height(&there), 0));
    view->eye = tern_vec3_add(focus, offset);
    view->rotation = tern_quat_normalize(
        tern_quat_mul(tern_quat_between(tern_vec3_normalize(wanted), tern_vec3_normalize(offset)), facing));
}

static Subject find_subject(const TernWorld *world, const TernDrawn *drawn, TernEntity entity, const SpaceBoom *boom)
{
    const SpaceCraft *craft = tern_get(world, entity, SpaceCraft);
    const TernTransform *now = tern_get(world, entity, TernTransform);
    if (!craft || !now) {
        return (Subject){TERN_VALUE(TernTransform), .fit = tern_max(boom->fit, 60)};
    }
    const TernVec3 reach =
        tern_vec3_max(tern_vec3_sub(craft->upper, craft->center), tern_vec3_sub(craft->center, craft->lower));
    return (Subject){drawn ? tern_drawn_root(drawn, entity, now) : *now, craft->center,
                     tern_clamp(3.1f * tern_vec3_length(reach) + 3, 6, 1000), .travel = {0, 0, 0}};
}

static TernVec3 travel_of(const SpaceUniverse *universe, const SpaceFlight *flight)
{
    if (!flight) {
        return tern_vec3(0, 0, 0);
    }
    const TernDVec3 wind = space_body_wind(space_body(universe, flight->body), flight->state.position);
    return tern_vec3_from_dvec3(
        tern_dquat_rotate(space_world_axes(universe), tern_dvec3_sub(flight->state.velocity, wind)));
}

static TernVec3 landmark_from(const SpaceUniverse *universe, const SpaceSight *sight)
{
    const TernVec3 way =
        tern_vec3_from_dvec3(tern_dvec3_normalize(space_body(universe, sight->body->parent)->pose.position));
    const float rise = tern_vec3_dot(way, sight->up);
    const bool low = sight->altitude < 0.02 * sight->body->shape.radius && rise > 0 && rise < 0.42f;
    return sight->body->parent != SPACE_SUN && low && tern_vec3_dot(way, sight->to_sun) < 0.5f ? way
                                                                                               : tern_vec3(0, 0, 0);
}

TERN_SYSTEM(circle_the_craft, world(world), local(SpaceBoom, boom), write_res(SpaceView, view),
            write_res(SpaceFocus, focus), res(SpaceUniverse, universe), optional_res(SpacePilot, pilot),
            optional_res(SpaceCameraStart, start), optional_res(TernDrawn, drawn), res(TernControls, controls),
            res(TernFrame, frame), res(TernTime, time), lookup(SpaceCraft), lookup(SpaceFlight), lookup(TernTransform),
            optional_res(TernInspection, inspection), receive(TernControlEvent, events, event_count))
{
    // The ground's detail, the sky and the light are chosen for the eye.
    const TernTransform *free = inspection && !view->hidden ? tern_get(world, inspection->camera, TernTransform) : NULL;
    if (free) {
        view->eye = free->position;
        view->rotation = free->rotation;
        *focus = (SpaceFocus){view->eye, 0, 0};
        return;
    }
    if (view->steered) {
        *focus = (SpaceFocus){view->eye, 0, 0};
        boom->placed = false;
        return;
    }
    const TernEntity craft = pilot ? pilot->craft : (TernEntity){0};
    Subject subject = find_subject(world, drawn, craft, boom);
    subject.fit = tern_max(subject.fit, 2.7f * focus->rigging);
    subject.travel = travel_of(universe, tern_get(world, craft, SpaceFlight));
    const TernAffine matrix = tern_transform_matrix(&subject.transform);
    const float dt = tern_min(frame->dt, 0.25f);
    const uint32_t body = universe->frame.body;
    // After a load or a change of craft it is somewhere else, and there is nothing to ease from.
    const bool same_craft = tern_entity_equal(craft, boom->craft);
    const bool jumped = time->tick < boom->tick || time->tick > boom->tick + frame->ticks;
    boom->center = same_craft && !jumped ? boom->center : subject.center;
    const TernVec3 position = tern_affine_point(&matrix, boom->center);
    const SpaceSight sight = space_sight(universe, body, frame->alpha, position);
    subject.landmark = landmark_from(universe, &sight);
    const bool far_off = (jumped || !same_craft) && tern_vec3_angle(boom->up, sight.up) > 0.1f;
    if (!boom->placed || far_off) {
        place(boom, &sight, &subject, start && boom->fit == 0 ? start : &TERN_VALUE(SpaceCameraStart));
        boom->body = body;
    }
    follow_horizon(boom, &sight, body, frame->dt);
    settle(boom, &sight, &subject, dt);
    if (!view->hidden) {
        steer(boom, controls, dragged(boom, tern_frame_action(controls, 0, "camera_drag"), events, event_count), dt);
    }
    boom->craft = craft;
    boom->tick = time->tick;
    aim(view, boom, universe, frame->alpha, position);
    *focus = (SpaceFocus){position, tern_vec3_distance(position, view->eye), 0};
}

TERN_SYSTEM(move_camera, presentation_only, entity(id), write(TernTransform, transform), write(TernCamera, camera),
            res(SpaceView, view), res(SpaceFocus, focus))
{
    if (tern_entity_equal(id, view->camera)) {
        transform->position = view->eye;
        transform->rotation = view->rotation;
        camera->z_near = tern_clamp(focus->distance / 200, 0.1f, 2);
    }
}

static void bind(TernApp *app)
{
    static const struct {
        const char *action;
        TernControl control;
        float scale;
    } all[] = {
        {"camera_turn", TERN_KEY_LEFT, -1},
        {"camera_turn", TERN_KEY_RIGHT, 1},
        {"camera_turn", TERN_PAD_RIGHT_X, 1},
        {"camera_tilt", TERN_KEY_DOWN, -1},
        {"camera_tilt", TERN_KEY_UP, 1},
        {"camera_tilt", TERN_PAD_RIGHT_Y, 1},
        {"camera_zoom", TERN_KEY_MINUS, -1},
        {"camera_zoom", TERN_KEY_EQUALS, 1},
        {"camera_zoom", TERN_KEY_NUMPAD_MINUS, -1},
        {"camera_zoom", TERN_KEY_NUMPAD_PLUS, 1},
        {"camera_wheel", TERN_MOUSE_WHEEL_Y, 1},
        {"camera_drag", TERN_MOUSE_LEFT, 1},
        {"camera_drag", TERN_MOUSE_RIGHT, 1},
        {"camera_reset", TERN_KEY_HOME, 1},
    };
    for (size_t i = 0; i < TERN_COUNT(all); i++) {
        tern_bind(app, all[i].action, all[i].control, .scale = all[i].scale, .frame_only = true);
    }
    tern_bind(app, "camera_zoom", TERN_PAD_RIGHT_Y, .with = {TERN_PAD_RIGHT_STICK}, .frame_only = true);
}

void space_view_ask_flags(TernApp *app)
{
    const int64_t bearing = tern_app_number(app, "--camera-bearing", -1, 0, 360, "it looks north at 0 and east at 90");
    const int64_t tilt = tern_app_number(app, "--camera-tilt", -90, -89, 89, "it looks down by so many degrees");
    const int64_t metres = tern_app_number(app, "--camera-distance", 0, 1, (int64_t)FARTHEST, "in metres");
    tern_set_resource(tern_app_world(app),
                      (SpaceCameraStart, .bearing = (float)bearing, .tilt = (float)tilt, .distance = (float)metres));
}

bool space_camera_setup(TernApp *app)
{
    TernWorld *world = tern_app_world(app);
    const TernEntity camera = tern_spawn(
        world, (TernCamera, .background = {0, 0, 0, 255}, .layers = SPACE_LAYER_FLIGHT, .infinite_depth = true),
        (TernPostEffects, .bloom_strength = 0.4f, .bloom_threshold = 1.3f, .occlusion_radius = 1.2f),
        (TernCameraAmbient, .sky = {255, 255, 255, 255}, .intensity = 0.1f));
    tern_set_resource(world, (SpaceView, .camera = camera));
    tern_set_resource(world, (SpaceFocus));
    bind(app);
    return tern_add_system(app, circle_the_craft, .stage = TERN_FRAME_UPDATE, .labels = {SPACE_CAMERA}) &&
           tern_add_system(app, move_camera, .stage = TERN_FRAME_UPDATE, .after = {SPACE_CAMERA});
}
