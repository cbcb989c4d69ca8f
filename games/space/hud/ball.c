#include "ball.h"

#define DEGREE (TERN_DPI / 180)

SpaceBall space_ball(TernDVec3 position, TernDQuat attitude)
{
    const TernDVec3 up = tern_dvec3_normalize(position);
    const TernDVec3 east = tern_dquat_rotate(space_upright(up), tern_dvec3(1, 0, 0));
    return (SpaceBall){attitude, east, tern_dvec3_cross(up, east), up};
}

TernVec3 space_ball_point(const SpaceBall *ball, TernDVec3 direction)
{
    const TernDVec3 seen = tern_dquat_rotate(tern_dquat_inverse(ball->attitude), direction);
    return tern_vec3((float)seen.x, (float)seen.z, (float)seen.y);
}

TernDVec3 space_ball_direction(const SpaceBall *ball, double heading, double pitch)
{
    const TernDVec3 level = tern_dvec3_add_scaled(tern_dvec3_scale(ball->north, tern_dcos(heading * DEGREE)),
                                                  ball->east, tern_dsin(heading * DEGREE));
    return tern_dvec3_add_scaled(tern_dvec3_scale(level, tern_dcos(pitch * DEGREE)), ball->up,
                                 tern_dsin(pitch * DEGREE));
}

TernVec2 space_ball_angles(const SpaceBall *ball)
{
    const TernDVec3 nose = tern_dquat_rotate(ball->attitude, tern_dvec3(0, 1, 0));
    const double east = tern_dvec3_dot(nose, ball->east), north = tern_dvec3_dot(nose, ball->north);
    const double heading = tern_datan2(east, north) / DEGREE;
    const double pitch = tern_datan2(tern_dvec3_dot(nose, ball->up), tern_dsqrt(east * east + north * north));
    return tern_vec2((float)(heading < 0 ? heading + 360 : heading), (float)(pitch / DEGREE));
}

static TernVec2 on_screen(const SpaceDial *dial, TernVec3 point)
{
    return tern_vec2(dial->center.x + point.x * dial->radius, dial->center.y - point.y * dial->radius);
}

static void inscribe(const SpaceKit *kit, const SpaceDial *dial, double heading, double pitch, const char *text)
{
    const TernVec3 point = space_ball_point(&dial->ball, space_ball_direction(&dial->ball, heading, pitch));
    const float alpha = tern_smoothstep(0.42f, 0.62f, point.z);
    const bool letter = text[0] >= 'A';
    if (alpha > 0) {
        const TernVec2 at = on_screen(dial, point);
        tern_hud_text(kit->hud, at.x, at.y, text, .size = letter ? 11 : 8.5f, .bold = true, .anchor = {0.5f, 0.5f},
                      .color = tern_color8_fade(SPACE_WHITE, alpha), .outline = 1,
                      .outline_color = tern_color8_fade(SPACE_INK, alpha * 0.55f));
    }
}

void space_paint_ball(const SpaceKit *kit, SpaceSpheres *spheres, const SpaceDial *dial)
{
    const TernVec2 at = dial->center;
    const float radius = dial->radius;
    SpaceSphereOrders *orders = &spheres->orders;
    orders->east = space_ball_point(&dial->ball, dial->ball.east);
    orders->north = space_ball_point(&dial->ball, dial->ball.north);
    orders->up = space_ball_point(&dial->ball, dial->ball.up);
    orders->ball_pixels = (int)tern_clamp(tern_round(2 * radius * kit->hud->scale), 1, 2048);
    tern_hud_image(kit->hud, at.x - radius, at.y - radius, 2 * radius, 2 * radius, spheres->ball, .radius = radius);
    tern_hud_circle(kit->hud, at.x, at.y, radius + 3, .border = 4, .border_color = SPACE_INK);
    tern_hud_circle(kit->hud, at.x, at.y, radius + 4, .border = 1.3f, .border_color = TERN_RGB(0x66749a));

    static const char *const points[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    for (int i = 0; i < 8; i++) {
        inscribe(kit, dial, i * 45, 8, points[i]);
        for (int pitch = -60; pitch <= 60 && i % 2 == 0; pitch += 30) {
            if (pitch != 0) {
                inscribe(kit, dial, i * 45 + (pitch % 60 ? 12 : 21), pitch,
                         tern_hud_format(kit->hud, "%d", pitch < 0 ? -pitch : pitch));
            }
        }
    }
    inscribe(kit, dial, 90, 72, "E");
    inscribe(kit, dial, 0, 72, "N");
}

TernColor8 space_hold_color(SpaceHold hold)
{
    static const uint32_t colors[] = {0xffffff, 0xecf0f8, 0xdcf55a, 0xdcf55a, 0xe79cff,
                                      0xe79cff, 0x6ff0e6, 0x6ff0e6, 0x8cc6ff};
    return TERN_RGB(colors[(size_t)hold % TERN_COUNT(colors)]);
}

const char *space_hold_name(SpaceHold hold)
{
    static const char *const names[] = {"Hold off",   "Steady",  "Prograde", "Retrograde", "Normal",
                                        "Antinormal", "Outward", "Inward",   "Manoeuvre"};
    return names[(size_t)hold % TERN_COUNT(names)];
}

// A ring, a polygon and spokes, in shares of its size. Angles are degrees clockwise from the top.
typedef struct Sign {
    float ring, corners_from, spokes_from, spoke_step, inner, outer;
    int corners, spokes;
    bool dot;
} Sign;

static const Sign signs[] = {
    [SPACE_HOLD_OFF] = {.corners = 4},
    [SPACE_HOLD_STEADY] = {.ring = 0.85f, .spokes = 2, .spokes_from = 90, .spoke_step = 180, .outer = 0.8f},
    [SPACE_HOLD_PROGRADE] = {0.56f, .spokes = 3, .spokes_from = -90, .spoke_step = 90, .inner = 0.56f, .outer = 1,
                             .dot = true},
    [SPACE_HOLD_RETROGRADE] = {0.62f, .spokes = 4, .spokes_from = 45, .spoke_step = 90, .outer = 1},
    [SPACE_HOLD_NORMAL] = {.corners = 3, .dot = true},
    [SPACE_HOLD_ANTINORMAL] = {.corners = 3, .corners_from = 180, .dot = true},
    [SPACE_HOLD_OUTWARD] = {0.52f, .spokes = 4, .spokes_from = 45, .spoke_step = 90, .inner = 0.52f, .outer = 1,
                            .dot = true},
    [SPACE_HOLD_INWARD] = {0.85f, .spokes = 4, .spokes_from = 45, .spoke_step = 90, .inner = 0.4f, .outer = 0.8f},
    [SPACE_HOLD_MANEUVER] = {.spokes = 3, .spoke_step = 120, .inner = 0.45f, .outer = 1, .dot = true},
};

static TernVec2 around(TernVec2 at, float degrees, float radius)
{
    return tern_vec2_add_scaled(at, tern_vec2_from_angle((degrees - 90) * (float)DEGREE), radius);
}

void space_paint_sign(const SpaceKit *kit, SpaceHold hold, TernVec2 at, float size, float width, TernColor8 color)
{
    const Sign *sign = &signs[(size_t)hold % TERN_COUNT(signs)];
    if (sign->ring > 0) {
        tern_hud_circle(kit->hud, at.x, at.y, sign->ring * size + width / 2, .border = width, .border_color = color);
    }
    for (int i = 0; i < sign->corners; i++) {
        const float step = 360 / (float)sign->corners, from = sign->corners_from + (float)i * step;
        tern_hud_draw_line(kit->hud, around(at, from, size * 0.9f), around(at, from + step, size * 0.9f), width, color);
    }
    for (int i = 0; i < sign->spokes; i++) {
        const float angle = sign->spokes_from + (float)i * sign->spoke_step;
        const TernVec2 tip = around(at, angle, sign->outer * size);
        tern_hud_draw_line(kit->hud, around(at, angle, sign->inner * size), tip, width, color);
        if (hold == SPACE_HOLD_MANEUVER) {
            tern_hud_draw_line(kit->hud, around(tip, angle - 90, size / 3), around(tip, angle + 90, size / 3), width,
                               color);
        }
    }
    if (sign->dot) {
        tern_hud_circle(kit->hud, at.x, at.y, width * 0.75f, .color = color);
    }
}

void space_paint_marker(const SpaceKit *kit, const SpaceDial *dial, SpaceHold hold, TernDVec3 direction)
{
    TernVec3 point = space_ball_point(&dial->ball, direction);
    const bool sticky = hold == SPACE_HOLD_MANEUVER || hold == SPACE_HOLD_OFF, behind = point.z < 0;
    if (!(tern_vec3_length(point) > 0.5f) || (!sticky && point.z < 0.15f)) {
        return;
    }
    if (behind) {
        point = tern_vec3_normalize(tern_vec3(point.x, point.y - 1e-6f, 0));
    }
    const TernVec2 at = on_screen(dial, point);
    const float size = behind ? 7 : 8 + 4 * point.z;
    space_paint_sign(kit, hold, at, size, 4, SPACE_INK);
    space_paint_sign(kit, hold, at, size, 2, space_hold_color(hold));
}

void space_paint_nose(const SpaceKit *kit, const SpaceDial *dial)
{
    static const TernVec2 wings[] = {{-30, 0}, {-13, 0}, {0, 11}, {13, 0}, {30, 0}};
    for (int pass = 0; pass < 2; pass++) {
        const float width = pass ? 2.6f : 5;
        const TernColor8 color = pass ? SPACE_AMBER : SPACE_INK;
        for (size_t i = 1; i < TERN_COUNT(wings); i++) {
            tern_hud_draw_line(kit->hud, tern_vec2_add(dial->center, wings[i - 1]),
                               tern_vec2_add(dial->center, wings[i]), width, color);
        }
        tern_hud_circle(kit->hud, dial->center.x, dial->center.y, width / 2 + 0.7f, .color = color);
    }
}
