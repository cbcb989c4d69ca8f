#include "orbit.h"

#define FOV TERN_DEGREES(40.0f)
#define MARGIN 1.08f
#define RADIANS_PER_UNIT 0.006f
#define RADIANS_PER_SECOND 1.8f
#define NOTCHES_PER_SECOND 8.0f

TERN_STRUCT(OrbitPose, (TernVec3, target), (float, yaw), (float, pitch), (float, distance), (float, drift));

TERN_COMPONENT(Orbit, presentation, (OrbitPose, now), (OrbitPose, home), (TernVec3, middle), (float, radius),
               (bool, turning), (bool, panning));

TERN_RESOURCE(OrbitStart, presentation, opaque(OrbitDesc, desc));

static TernQuat facing(const OrbitPose *pose)
{
    return tern_quat_from_euler(tern_vec3(-pose->pitch, pose->yaw, 0));
}

static float distance_to_fit(TernVec3 half, TernQuat rotation, float aspect)
{
    const float slope = tern_tan(FOV / 2) / MARGIN;
    float distance = 0;
    for (int i = 0; i < 8; i++) {
        const TernVec3 corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z};
        const TernVec3 seen = tern_quat_rotate(tern_quat_inverse(rotation), corner);
        distance = tern_max(distance, seen.z + tern_max(tern_abs(seen.x) / aspect, tern_abs(seen.y)) / slope);
    }
    return distance;
}

TERN_SYSTEM(leave_a_picture, res(OrbitStart, start), res(TernDisplay, display), write_res(TernOptions, options))
{
    if (display->missing && !options->screenshot) {
        options->screenshot = start->desc.picture;
    }
}

TERN_SYSTEM(spawn_camera, commands(world), res(OrbitStart, start), res(TernOptions, options))
{
    const OrbitDesc *desc = &start->desc;
    const TernVec3 half = tern_vec3_scale(tern_bounds_size(desc->subject), 0.5f);
    OrbitPose pose = {tern_bounds_center(desc->subject), desc->yaw, desc->pitch, 0, desc->drift};
    pose.distance = distance_to_fit(half, facing(&pose), (float)options->width / (float)options->height);
    const TernEntity camera =
        tern_spawn(world, (TernCamera, .fov_y = FOV, .background = desc->background),
                   (Orbit, .now = pose, .home = pose, .middle = pose.target, .radius = tern_vec3_length(half)));
    if (desc->carries_sun) {
        tern_spawn(world, (TernSun, .direction = {0.55f, -0.75f, -0.7f}, .intensity = 0.7f),
                   (TernParent, .entity = camera));
    }
}

// -1, 0 or 1. A tap too short for any frame to see it held counts for one frame.
static float axis(const TernControls *controls, TernControl less, TernControl more)
{
    return (float)((controls->value[more] != 0 || controls->pressed[more]) -
                   (controls->value[less] != 0 || controls->pressed[less]));
}

// Follows the events in order, so that even in a long frame only motion with a button down counts.
static void drag(Orbit *orbit, const TernControlEvent *events, size_t count, TernVec2 *turn, TernVec2 *pan)
{
    for (size_t i = 0; i < count; i++) {
        const TernControlEvent event = events[i];
        if (event.control == TERN_MOUSE_LEFT) {
            orbit->turning = event.value != 0;
        } else if (event.control == TERN_MOUSE_RIGHT || event.control == TERN_MOUSE_MIDDLE) {
            orbit->panning = event.value != 0;
        }
        const TernVec2 motion = {event.control == TERN_MOUSE_MOTION_X ? -event.value : 0,
                                 event.control == TERN_MOUSE_MOTION_Y ? event.value : 0};
        *turn = tern_vec2_add_scaled(*turn, motion, orbit->turning ? RADIANS_PER_UNIT : 0);
        *pan = tern_vec2_add_scaled(*pan, motion, orbit->panning ? 1 : 0);
    }
}

static void steer(Orbit *orbit, const TernControls *controls, TernVec2 turn, float dt)
{
    OrbitPose *pose = &orbit->now;
    const TernVec2 held = {axis(controls, TERN_KEY_LEFT, TERN_KEY_RIGHT) + axis(controls, TERN_KEY_A, TERN_KEY_D),
                           axis(controls, TERN_KEY_DOWN, TERN_KEY_UP) + axis(controls, TERN_KEY_S, TERN_KEY_W)};
    turn = tern_vec2_add_scaled(turn, held, RADIANS_PER_SECOND * dt);
    if (turn.x != 0 || turn.y != 0) {
        pose->drift = 0;
    }
    pose->yaw = tern_angle_wrap(pose->yaw + turn.x + pose->drift * dt);
    pose->pitch = tern_clamp(pose->pitch + turn.y, -TERN_PI / 2, TERN_PI / 2);

    const float keys =
        axis(controls, TERN_KEY_MINUS, TERN_KEY_EQUALS) + axis(controls, TERN_KEY_NUMPAD_MINUS, TERN_KEY_NUMPAD_PLUS);
    const float notches = controls->value[TERN_MOUSE_WHEEL_Y] + keys * NOTCHES_PER_SECOND * dt;
    pose->distance = tern_clamp(pose->distance * tern_exp2(-notches / 5), orbit->radius / 1000,
                                tern_max(orbit->radius * 100, orbit->home.distance));
    if (controls->pressed[TERN_KEY_HOME] || controls->pressed[TERN_KEY_F]) {
        *pose = orbit->home;
    }
}

TERN_SYSTEM(move_camera, presentation_only, write(Orbit, orbit), write(TernTransform, transform),
            write(TernCamera, camera), res(TernControls, controls), receive(TernControlEvent, events, event_count),
            res(TernFrame, frame), res(TernDisplay, display))
{
    if (display->window) {
        TernVec2 turn = {0, 0}, pan = {0, 0};
        drag(orbit, events, event_count, &turn, &pan);
        const float unit =
            2 * orbit->now.distance * tern_tan(FOV / 2) / (float)tern_window_size(display->window).height;
        const TernVec3 shift = tern_quat_rotate(facing(&orbit->now), tern_vec3(pan.x, pan.y, 0));
        orbit->now.target = tern_vec3_add_scaled(orbit->now.target, shift, unit);
        steer(orbit, controls, turn, tern_min(frame->dt, 0.25f));
    }
    transform->rotation = facing(&orbit->now);
    transform->position =
        tern_vec3_add_scaled(orbit->now.target, tern_transform_forward(transform), -orbit->now.distance);

    // Planes that hug the subject keep the depth buffer precise at any zoom.
    const float depth =
        tern_vec3_dot(tern_vec3_sub(orbit->middle, transform->position), tern_transform_forward(transform));
    camera->z_near = tern_max(depth - 2 * orbit->radius, orbit->now.distance / 100);
    camera->z_far = depth + 2 * orbit->radius;
}

TERN_SYSTEM(quit_on_escape, world(world), res(TernControls, controls))
{
    if (controls->pressed[TERN_KEY_ESCAPE]) {
        tern_quit(world, 0);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    tern_set_resource(tern_app_world(app), (OrbitStart, .desc = *(const OrbitDesc *)argument));
    return tern_add_system(app, leave_a_picture, .stage = TERN_STARTUP, .after = {"open_window"}) &&
           tern_add_system(app, spawn_camera, .stage = TERN_STARTUP, .after = {TERN_LABEL(leave_a_picture)}) &&
           tern_add_system(app, move_camera, .stage = TERN_FRAME_UPDATE, .main_thread = true) &&
           tern_add_system(app, quit_on_escape, .stage = TERN_FRAME_INPUT, .after = {"controls"});
}

const TernFeature orbit_feature = {.name = "orbit", .setup = setup, .needs = {"platform"}, .presentation = true};
