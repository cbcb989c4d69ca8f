// Where the rings' things are on the screen.
#include "models.h"
#include "screens.h"

#define PAGE_WIDTH 620.0f
#define PAGE_MARGIN 48.0f
#define LEAST_HEIGHT 580.0f // In the HUD's units, for the rings' words at their full size.
#define DEPTH 1.1f          // The back of a ring is farther than its front by this share.

// Lengths are shares of the screen's height, or in a narrow window of what its width allows.
static float unit_of(TernVec2 screen)
{
    return tern_min(screen.y, screen.x / 1.3f);
}

static float page_width(TernVec2 screen)
{
    return tern_min(PAGE_WIDTH, screen.x - PAGE_MARGIN);
}

// The page and the thing beside it make one block in the middle. Returns the thing's part of that.
static float room_beside_page(TernVec2 screen)
{
    return tern_clamp(screen.x - page_width(screen) - PAGE_MARGIN, 0, 0.72f * screen.y);
}

void tomb_begin_page(TernWorld *world, const char *title)
{
    const TernVec2 screen = tern_resource(world, TernHud)->size;
    tern_ui_panel(tern_edit_resource(world, TernUi), .title = title, .width = page_width(screen),
                  .offset = {room_beside_page(screen) / 2, 0});
}

// Nearer things are larger and lower, as on a table seen from above.
static float size_at(float angle)
{
    return 1 / (1 + DEPTH * (1 - tern_cos(angle)) / 2);
}

TernVec2 tomb_ring_point(const TombMenuState *menu, float angle, TernVec2 screen)
{
    const TombRingPose pose = tomb_rings_pose(&menu->rings);
    const float unit = unit_of(screen), size = size_at(angle), rise = 0.3f * (1 - size) * (1 + DEPTH) / DEPTH;
    const float front_y = menu->occasion == TOMB_TITLE_SCREEN ? 0.67f : 0.59f;
    return tern_vec2(screen.x / 2 + 0.72f * unit * size * tern_sin(angle) * pose.spread,
                     screen.y * (front_y + 0.4f * pose.lift) - unit * tern_lerp(0.12f, rise, pose.spread));
}

static TombExhibit on_ring(const TombMenuState *menu, int index, TernVec2 screen, const TombRingPose *pose)
{
    const TombRing *ring = &menu->rings.rings[menu->rings.shown];
    const float unit = unit_of(screen), angle = tomb_rings_angle(&menu->rings, index);
    const float back = (1 - tern_cos(angle)) / 2, size = size_at(angle);
    const float crowd = tern_min(1, 6 / (float)ring->count), near = tern_smoothstep(0.12f, 0, back);
    TombExhibit exhibit = tomb_ware_exhibit(ring->wares[index].type);
    exhibit.center = tomb_ring_point(menu, angle, screen);
    exhibit.radius = unit * size * tern_lerp(0.125f * crowd, 0.155f, near) * (0.4f + 0.6f * pose->spread);
    exhibit.depth = 0.1f + 0.9f * back;
    exhibit.light = tern_lerp(0.9f - 0.25f * back, 1, near);
    exhibit.alpha = pose->presence * (1 - tern_abs(pose->lift));
    exhibit.yaw = tomb_linger(menu->rings.spins[index]);
    return exhibit;
}

// Only the passport and the compass open, and then need more room.
static void open_up(const TombMenuState *menu, TombExhibit *exhibit, float forward)
{
    if (exhibit->model == TOMB_MODEL_PASSPORT) {
        exhibit->frame = forward * (TOMB_PASSPORT_FIRST_PAGE + TOMB_PASSPORT_PAGE_FRAMES * menu->passport.leaf);
    } else if (exhibit->model == TOMB_MODEL_COMPASS) {
        exhibit->frame = forward * TOMB_COMPASS_OPEN;
        exhibit->needle = menu->needle.angle;
    } else {
        return;
    }
    exhibit->radius *= 1 + 0.3f * forward;
}

TombExhibit tomb_place_ware(const TombMenuState *menu, int index, TernVec2 screen)
{
    const TombRingPose pose = tomb_rings_pose(&menu->rings);
    const TombRing *ring = &menu->rings.rings[menu->rings.shown];
    TombExhibit exhibit = on_ring(menu, index, screen, &pose);
    if (index != ring->front) {
        exhibit.alpha *= 1 - pose.forward;
        return exhibit;
    }
    const bool paged = ring->wares[index].use == TOMB_WARE_PAGE;
    const TernVec2 goal = {paged ? (screen.x - page_width(screen)) / 2 : screen.x / 2,
                           screen.y * (paged ? 0.5f : 0.46f)};
    exhibit.center = tern_vec2_lerp(exhibit.center, goal, pose.forward);
    exhibit.radius =
        tern_lerp(exhibit.radius, paged ? 0.36f * room_beside_page(screen) : 0.25f * unit_of(screen), pose.forward);
    exhibit.depth *= 1 - pose.forward;
    exhibit.light = tern_lerp(exhibit.light, 1, pose.forward);
    open_up(menu, &exhibit, pose.forward);
    return exhibit;
}

int tomb_ware_at(const TombMenuState *menu, TernVec2 screen, TernVec2 point)
{
    int found = TOMB_NONE;
    float nearest = 2;
    for (int i = 0; i < menu->rings.rings[menu->rings.shown].count; i++) {
        const TombExhibit exhibit = tomb_place_ware(menu, i, screen);
        if (exhibit.depth < nearest && tern_vec2_distance(exhibit.center, point) < exhibit.radius) {
            found = i;
            nearest = exhibit.depth;
        }
    }
    return found;
}

float tomb_lettering(TernVec2 screen)
{
    return tern_min(screen.y / LEAST_HEIGHT, 1);
}

TernRect tomb_signpost(TernVec2 screen, int way)
{
    const float k = tomb_lettering(screen);
    return (TernRect){screen.x / 2 - 120 * k, way < 0 ? 0.045f * screen.y - 16 * k : 0.945f * screen.y - 56 * k,
                      240 * k, 32 * k};
}
