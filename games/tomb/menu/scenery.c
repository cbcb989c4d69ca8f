// What is painted around the rings' models: the dimming, the names and the counts.
#include "models.h"
#include "screens.h"

#include <stdio.h>
#include <tern/ui/settings.h>

#define SHADE ((TernColor8){0, 0, 0, 210})
#define TITLE_DIMMING 0.5f

enum {
    BEADS = 96,
    MOTES = 36,
    MOST_AUTHORS = 8,
};

static const char *const ring_names[TOMB_RINGS] = {TOMB_WORDS("Keys"), TOMB_WORDS("Items"), TOMB_WORDS("Options")};

static void paint_glow(TernHud *hud, TernVec2 at, TernVec2 half, TernColor8 color)
{
    const float least = tern_min(half.x, half.y);
    tern_hud_box(hud, at.x - half.x, at.y - half.y, 2 * half.x, 2 * half.y, .color = color, .radius = least,
                 .blur = 2 * least);
}

// Dust that drifts up through the light.
static void paint_motes(TernHud *hud, double seconds)
{
    for (uint64_t i = 0; i < MOTES; i++) {
        const uint64_t bits = tern_hash_u64(i + 1);
        const float across = (float)(bits & 1023) / 1024, pace = 0.012f + (float)(bits >> 10 & 255) / 12000;
        const double way = (double)(bits >> 18 & 1023) / 1024 + seconds * (double)pace;
        const float up = (float)(way - (double)(int64_t)way), sway = 0.012f * tern_sin(14 * up + 40 * across);
        tern_hud_circle(hud, hud->size.x * (across + sway), hud->size.y * (1 - up), 70 * pace, .blur = 3,
                        .color = tern_color8_fade(TOMB_GOLD, 0.4f * tern_sin(TERN_PI * up)));
    }
}

void tomb_paint_backdrop(TernWorld *world, float presence)
{
    TernHud *hud = tern_edit_resource(world, TernHud);
    const int layer = tern_hud_set_layer(hud, TOMB_LAYER_BACKDROP);
    Tomb storage;
    if (tomb_read(world, &storage)) {
        tern_hud_box(hud, 0, 0, hud->size.x, hud->size.y,
                     .color = tern_color8_fade((TernColor8){8, 6, 4, 190}, presence));
    } else {
        tern_hud_box(hud, 0, 0, hud->size.x, hud->size.y, .color = {10, 8, 7, 255});
        paint_glow(hud, tern_vec2(hud->size.x / 2, 0.55f * hud->size.y), tern_vec2_scale(hud->size, 0.4f),
                   (TernColor8){62, 42, 24, 255});
        paint_motes(hud, tern_resource(world, TernFrame)->seconds);
    }
    tern_hud_set_layer(hud, layer);
}

// Centred, and made smaller if it would not fit.
static TernRect paint_line(TernHud *hud, float y, const char *text, float size, TernColor8 color, float alpha)
{
    TernTextStyle style = TERN_VALUE(TernTextStyle, .size = size * tomb_lettering(hud->size), .bold = size >= 28,
                                     .anchor = {0.5f, 0.5f}, .color = tern_color8_fade(color, alpha), .outline = 1.5f,
                                     .outline_color = tern_color8_fade(SHADE, alpha));
    style.size *= tern_clamp(0.9f * hud->size.x / tern_max(tern_text_measure(hud, text, &style).x, 1), 0.25f, 1);
    return tern_hud_draw_text(hud, tern_vec2(hud->size.x / 2, y), text, &style);
}

// A line that fades outward, from `inner` to `outer` on either side of the middle.
static void paint_rule(TernHud *hud, float y, float inner, float outer, float alpha)
{
    const float steps = 12, step = (outer - inner) / steps;
    for (int side = -1; side <= 1; side += 2) {
        for (int i = 0; i < (int)steps; i++) {
            const float from = inner + step * (float)i;
            tern_hud_box(hud, hud->size.x / 2 + (side < 0 ? -from - step : from), y - 0.75f, step, 1.5f,
                         .color = tern_color8_fade(TOMB_GOLD, alpha * 0.8f * (1 - (float)i / steps)));
        }
    }
}

static void paint_title(TernWorld *world, TernHud *hud, float alpha)
{
    const TombGame *game = tern_resource(world, TombGame);
    const float k = tomb_lettering(hud->size);
    const TernRect title = paint_line(hud, 0.135f * hud->size.y, tomb_say(world, game->title).text,
                                      0.115f * hud->size.y / k, TOMB_GOLD, alpha);
    const float y = title.y + title.height + 10 * k;
    paint_rule(hud, y, 0, 0.5f * hud->size.y, alpha);
    const char *names = "";
    const size_t count = tern_list_count(&game->authors);
    for (size_t i = 0; i < TERN_MIN(count, MOST_AUTHORS); i++) {
        const TombAuthor *author = &tern_list_items(world, &game->authors)[i];
        names = tern_hud_format(hud, "%s%s%s", names, i ? ", " : "", tomb_say(world, author->name).text);
    }
    if (count) {
        names = count > MOST_AUTHORS ? tern_hud_format(hud, "%s, …", names) : names;
        paint_line(hud, y + 22 * k, tomb_say(world, "by {authors}", ("authors", .text = names)).text, 18, TOMB_CREAM,
                   alpha);
    }
}

static void paint_heading(TernWorld *world, TernHud *hud, const TombRings *rings, float alpha)
{
    const float y = 0.045f * hud->size.y + 42 * tomb_lettering(hud->size);
    const TernRect box = paint_line(hud, y, tomb_say(world, ring_names[rings->shown]).text, 34, TOMB_GOLD, alpha);
    paint_rule(hud, y + 1, box.width / 2 + 20, box.width / 2 + 0.25f * hud->size.y, alpha);
    for (int way = -1; way <= 1; way += 2) {
        const TombRingName next = tomb_rings_neighbour(rings, way);
        const TernRect post = tomb_signpost(hud->size, way);
        if (next != TOMB_RINGS) {
            paint_line(hud, post.y + post.height / 2,
                       tern_hud_format(hud, "%s  %s", way < 0 ? "▲" : "▼", tomb_say(world, ring_names[next]).text), 17,
                       TOMB_QUIET, alpha);
        }
    }
}

static TombLine count_of(const TernWorld *world, const TombWare *ware)
{
    TombLine line = {""};
    if (ware->type == TOMB_TYPE_GUN + TOMB_PISTOLS) {
        line = tomb_say(world, "Ammunition: {n}", ("n", .text = "∞"));
    } else if (ware->type > TOMB_TYPE_GUN && ware->type < TOMB_TYPE_AMMO + TOMB_GUN_COUNT) {
        line = tomb_say(world, "Ammunition: {n}", ("n", .number = ware->count));
    } else if (ware->count > 1 || (ware->type >= TOMB_TYPE_SMALL_MEDIPACK && ware->type <= TOMB_TYPE_LARGE_MEDIPACK)) {
        snprintf(line.text, sizeof line.text, "× %d", ware->count);
    }
    return line;
}

static void paint_caption(TernWorld *world, TernHud *hud, const TombMenuState *menu, float alpha)
{
    const TombWare *ware = tomb_rings_front(&menu->rings);
    const float y = hud->size.y * (menu->occasion == TOMB_TITLE_SCREEN ? 0.865f : 0.775f);
    const TernRect name = paint_line(hud, y, tomb_say(world, tomb_ware_name(ware->type)).text, 28, TOMB_CREAM, alpha);
    paint_line(hud, y + 32 * tomb_lettering(hud->size), count_of(world, ware).text, 19, TOMB_GOLD, alpha);
    const bool turns = menu->rings.rings[menu->rings.shown].count > 1;
    for (int side = -1; side <= 1 && turns; side += 2) {
        tern_hud_text(hud, hud->size.x / 2 + (float)side * tern_max(name.width / 2 + 30, 160), y, side < 0 ? "◀" : "▶",
                      .size = 18, .anchor = {0.5f, 0.5f},
                      .color = tern_color8_fade(TOMB_QUIET, alpha * (1 - tomb_rings_pose(&menu->rings).forward)));
    }
}

static void paint_hints(TernWorld *world, TernHud *hud, const TombMenuState *menu, float alpha)
{
    const TombWare *ware = tomb_rings_front(&menu->rings);
    const char *verb = ware->use == TOMB_WARE_SHOWS                                      ? TOMB_WORDS("Examine")
                       : ware->use == TOMB_WARE_ACTS && tomb_ware_is_carried(ware->type) ? TOMB_WORDS("Use")
                                                                                         : TOMB_WORDS("Choose");
    const TombHint hints[] = {{NULL, TERN_KEY_ENTER, TERN_PAD_SOUTH, verb},
                              {NULL, TERN_KEY_ESCAPE, TERN_PAD_EAST, TOMB_WORDS("Back")}};
    if (menu->rings.phase == TOMB_RING_CHOSEN) {
        tomb_paint_hints(world, hud, &hints[1], 1, alpha);
    } else {
        tomb_paint_hints(world, hud, hints, menu->rings.fixed ? 1 : 2, alpha);
    }
}

// The ring itself, as a string of beads that turns with its things.
static void paint_beads(TernHud *hud, const TombMenuState *menu, float alpha)
{
    const int things = menu->rings.rings[menu->rings.shown].count, count = things > 1 ? BEADS / things * things : 0;
    for (int i = 0; i < count && alpha > 0; i++) {
        const float angle = tomb_rings_angle(&menu->rings, 0) + TERN_TAU * (float)i / (float)count;
        const float near = (1 + tern_cos(angle)) / 2;
        const TernVec2 at = tomb_ring_point(menu, angle, hud->size);
        tern_hud_circle(hud, at.x, at.y, 1.2f + 1.3f * near, .blur = 1.5f,
                        .color = tern_color8_fade(TOMB_GOLD, alpha * (0.2f + 0.3f * near)));
    }
}

void tomb_paint_rings(TernWorld *world, const TombMenuState *menu)
{
    TernHud *hud = tern_edit_resource(world, TernHud);
    const TombRingPose pose = tomb_rings_pose(&menu->rings);
    const TombRing *ring = &menu->rings.rings[menu->rings.shown];
    const bool covered = tern_ui_settings_are_open(tern_resource(world, TernUi));
    const int layer = tern_hud_set_layer(hud, TOMB_LAYER_BACKDROP);
    tomb_paint_backdrop(world, menu->occasion == TOMB_TITLE_SCREEN ? tern_lerp(TITLE_DIMMING, 1, pose.forward)
                               : menu->occasion == TOMB_BREATHER   ? 1
                                                                   : pose.presence);
    for (int i = 0; i < ring->count && !covered; i++) {
        const TombExhibit exhibit = tomb_place_ware(menu, i, hud->size);
        if (i == ring->front) {
            paint_glow(hud, exhibit.center, tern_vec2(exhibit.radius, exhibit.radius),
                       tern_color8_fade((TernColor8){236, 186, 110, 60}, exhibit.alpha));
        }
        if (exhibit.alpha > 0) {
            tomb_exhibit(tern_edit_resource(world, TombShowcase), (TernRect){0, 0, hud->size.x, hud->size.y}, &exhibit);
        }
    }
    const float shown = pose.presence * (1 - tern_abs(pose.lift)), browsing = shown * (1 - pose.forward);
    const float named = tomb_rings_front(&menu->rings)->use == TOMB_WARE_PAGE ? browsing : shown;
    paint_beads(hud, menu, browsing);
    tern_hud_set_layer(hud, TOMB_LAYER_WORDS);
    if (menu->occasion == TOMB_TITLE_SCREEN) {
        paint_title(world, hud, browsing);
    } else if (menu->occasion == TOMB_PAUSE) {
        paint_heading(world, hud, &menu->rings, browsing);
    }
    if (menu->occasion == TOMB_TITLE_SCREEN || menu->occasion == TOMB_PAUSE) {
        paint_caption(world, hud, menu, named);
        paint_hints(world, hud, menu, tomb_lettering(hud->size) < 0.9f ? 0 : named);
    }
    tern_hud_set_layer(hud, layer);
}
