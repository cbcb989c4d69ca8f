// Health, air, ammunition, what she has picked up, and the keys at the start.
#include "hud.h"

#include "../lara/lara.h"
#include "../menu/wares.h"
#include "stage.h"
#include "words.h"

#define HURT_SECONDS 3.0f
#define HELP_SECONDS 12.0f
#define FADE_SECONDS 0.25f
#define LOW 0.25f // Below this share a bar stays, and throbs.
#define MARGIN 28.0f
#define PICKUP_ROOM 150.0f

typedef struct Bar {
    float x, share, trail, alpha;
    TernColor8 color;
    const char *title;
} Bar;

static float bar_width(const TernHud *hud)
{
    return tern_min(250, 0.2f * hud->size.x);
}

static void paint_bar(TernHud *hud, const Bar *bar, float throb)
{
    if (bar->alpha <= 0) {
        return;
    }
    const float inner = bar_width(hud) - 8, alpha = bar->alpha * (bar->share < LOW ? throb : 1);
    tern_hud_box(hud, bar->x, MARGIN, bar_width(hud), 20,
                 .color = tern_color8_fade((TernColor8){12, 9, 6, 200}, bar->alpha), .radius = 4, .border = 1.5f,
                 .border_color = tern_color8_fade(TOMB_GOLD, 0.7f * bar->alpha));
    if (bar->trail > bar->share) {
        tern_hud_box(hud, bar->x + 4, MARGIN + 4, inner * bar->trail, 12,
                     .color = tern_color8_fade(TOMB_CREAM, 0.7f * bar->alpha));
    }
    if (bar->share > 0) {
        tern_hud_box(hud, bar->x + 4, MARGIN + 4, inner * bar->share, 12, .color = tern_color8_fade(bar->color, alpha));
        tern_hud_box(hud, bar->x + 4, MARGIN + 4, inner * bar->share, 4,
                     .color = tern_color8_fade(TOMB_CREAM, 0.25f * alpha));
    }
    tern_hud_text(hud, bar->x + 3, MARGIN + 23, bar->title, .size = 14,
                  .color = tern_color8_fade(TOMB_CREAM, bar->alpha), .outline = 1.5f,
                  .outline_color = tern_color8_fade((TernColor8){0, 0, 0, 200}, bar->alpha));
}

static void follow_her(TombGauges *gauges, const Tomb *tomb, const TombNews *news, bool menu, float dt)
{
    const TombLara *her = tomb->her;
    const TombInventory *inventory = tomb_inventory(tomb);
    gauges->health = tern_clamp((float)tomb->lara->health.value / (float)TOMB_LARA_HEALTH.value, 0, 1);
    gauges->air = tern_clamp((float)her->air.value / (float)TOMB_LARA_AIR.value, 0, 1);
    gauges->hurt = news->harm ? HURT_SECONDS : gauges->hurt - dt;
    gauges->trail = gauges->hurt > 0 ? tern_max(gauges->trail - 0.3f * dt, gauges->health) : gauges->health;
    const bool armed = tomb_is_armed(tomb), alive = gauges->health > 0;
    const bool health = gauges->hurt > 0 || (alive && (menu || armed || gauges->health < LOW));
    const bool air = alive && (gauges->air < 1 || her->medium == TOMB_UNDER_WATER);
    gauges->health_alpha = tern_move_toward(gauges->health_alpha, health, dt / FADE_SECONDS);
    gauges->air_alpha = tern_move_toward(gauges->air_alpha, air, dt / FADE_SECONDS);
    const bool counted = armed && !menu && her->arms.gun > TOMB_PISTOLS && her->arms.gun <= TOMB_UZIS;
    gauges->ammo = counted ? TERN_MAX(inventory->ammo[her->arms.gun], 0) : TOMB_NONE;
}

static void paint_gauges(const TernWorld *world, TernHud *hud, const TombGauges *gauges, TombGun gun)
{
    const double seconds = tern_resource(world, TernFrame)->seconds;
    const float throb = 0.7f + 0.3f * tern_cos(TERN_TAU * (float)(seconds - (double)(int64_t)seconds));
    const float right = hud->size.x - MARGIN;
    paint_bar(hud,
              &(Bar){MARGIN,
                     gauges->health,
                     gauges->trail,
                     gauges->health_alpha,
                     {200, 56, 44, 255},
                     tomb_say(world, "Health").text},
              throb);
    paint_bar(hud,
              &(Bar){right - bar_width(hud),
                     gauges->air,
                     0,
                     gauges->air_alpha,
                     {72, 160, 220, 255},
                     tomb_say(world, "Air").text},
              throb);
    if (gauges->ammo >= 0) {
        const float y = MARGIN + 10 + 52 * gauges->air_alpha;
        const TernRect count = tern_hud_text(hud, right, y, tern_hud_format(hud, "%d", gauges->ammo), .size = 34,
                                             .bold = true, .anchor = {1, 0.5f}, .outline = 2, .color = TOMB_GOLD);
        tern_hud_text(hud, right, count.y + count.height,
                      tomb_say(world, tomb_ware_name(TOMB_TYPE_GUN + (int32_t)gun)).text, .size = 14, .anchor = {1, 0},
                      .outline = 1.5f, .color = TOMB_CREAM);
    }
}

static void drop_oldest(TombGauges *gauges)
{
    for (int32_t i = 1; i < gauges->pickup_count; i++) {
        gauges->pickups[i - 1] = gauges->pickups[i];
    }
    gauges->pickup_count--;
}

static void follow_pickups(TombGauges *gauges, const TombTaken *taken, size_t count, float dt)
{
    for (int32_t i = 0; i < gauges->pickup_count; i++) {
        gauges->pickups[i].age += dt;
        gauges->pickups[i].place = tern_move_toward(gauges->pickups[i].place, (float)i, dt / FADE_SECONDS);
    }
    while (gauges->pickup_count && gauges->pickups[0].age >= TOMB_PICKUP_SECONDS) {
        drop_oldest(gauges);
    }
    for (size_t i = 0; i < count; i++) {
        if (gauges->pickup_count == TOMB_SHOWN_PICKUPS) {
            drop_oldest(gauges);
        }
        gauges->pickups[gauges->pickup_count] = (TombShownPickup){taken[i].type, 0, (float)gauges->pickup_count};
        gauges->pickup_count++;
    }
}

static void paint_pickups(const TernWorld *world, TernHud *hud, TombShowcase *showcase, const TombGauges *gauges)
{
    const float width = TOMB_SHOWN_PICKUPS * PICKUP_ROOM;
    const TernRect area = {hud->size.x - MARGIN - width, hud->size.y - 90 - PICKUP_ROOM, width, PICKUP_ROOM};
    for (const TombShownPickup *pickup = gauges->pickups; pickup < gauges->pickups + gauges->pickup_count; pickup++) {
        const float shown = tern_smoothstep(0, FADE_SECONDS, tern_min(pickup->age, TOMB_PICKUP_SECONDS - pickup->age));
        TombExhibit exhibit = tomb_ware_exhibit(pickup->type);
        exhibit.center = tern_vec2(area.x + width - (pickup->place + 0.5f) * PICKUP_ROOM, area.y + PICKUP_ROOM / 2);
        exhibit.radius = 0.42f * PICKUP_ROOM * (0.5f + 0.5f * shown);
        exhibit.yaw = tomb_linger(TERN_TAU * pickup->age / TOMB_PICKUP_SECONDS - 0.6f);
        exhibit.alpha = shown;
        tern_hud_circle(hud, exhibit.center.x, exhibit.center.y, exhibit.radius, .blur = exhibit.radius,
                        .color = tern_color8_fade((TernColor8){0, 0, 0, 120}, shown));
        tomb_exhibit(showcase, area, &exhibit);
        tern_hud_text(hud, exhibit.center.x, area.y + PICKUP_ROOM - 6,
                      tomb_say(world, tomb_ware_name(pickup->type)).text, .size = 16, .anchor = {0.5f, 0},
                      .width = PICKUP_ROOM, .align = TERN_ALIGN_CENTER, .outline = 1.5f,
                      .color = tern_color8_fade(TOMB_CREAM, shown),
                      .outline_color = tern_color8_fade((TernColor8){0, 0, 0, 220}, shown));
    }
}

TERN_SYSTEM(paint_hud, TOMB_READS(world), write_res(TernHud, hud), write_res(TombGauges, gauges),
            write_res(TombShowcase, showcase), receive(TombTaken, taken, taken_count))
{
    static const TombHint hints[] = {{"forward", .text = TOMB_WORDS("Run")},
                                     {"jump", .text = TOMB_WORDS("Jump")},
                                     {"action", .text = TOMB_WORDS("Grab, use, fire")},
                                     {"draw", .text = TOMB_WORDS("Guns")},
                                     {"walk", .text = TOMB_WORDS("Walk")},
                                     {"roll", .text = TOMB_WORDS("Roll")},
                                     {"look", .text = TOMB_WORDS("Look")},
                                     {"menu", .text = TOMB_WORDS("Menu")}};
    const TombStage *stage = tern_resource(world, TombStage);
    const TombFlow *flow = tern_resource(world, TombFlow);
    const float dt = tern_resource(world, TernFrame)->dt;
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    if (!tomb || (flow && flow->phase != TOMB_IN_LEVEL) || stage->photo) {
        *gauges = (TombGauges){.ammo = TOMB_NONE, .played = gauges->played};
        return;
    }
    const int layer = tern_hud_set_layer(hud, TOMB_LAYER_WORDS);
    follow_her(gauges, tomb, tern_resource(world, TombNews), stage->menu, dt);
    paint_gauges(world, hud, gauges, tomb->her->arms.gun);
    tern_hud_set_layer(hud, layer);
    follow_pickups(gauges, taken, taken_count, dt);
    if (stage->menu) {
        return;
    }
    paint_pickups(world, hud, showcase, gauges);
    gauges->played += dt;
    if (gauges->played < HELP_SECONDS && !tern_resource(world, TernOptions)->headless) {
        tomb_paint_hints(world, hud, hints, TERN_COUNT(hints), HELP_SECONDS - gauges->played);
    }
}

TERN_SYSTEM(gather_news, TOMB_READS(world), write_res(TombNews, news), write_res(TernNotices, notices))
{
    const TernSlotStatus *slots = tern_resource(world, TernSlotStatus);
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    if (!tomb) {
        *news = (TombNews){0};
        return;
    }
    const TombNews old = *news;
    *news = (TombNews){.level = tomb->level->hash,
                       .time = tomb->state->time.value,
                       .health = TERN_MIN(TERN_MAX(tomb->lara->health.value, 0), TOMB_LARA_HEALTH.value),
                       .secrets = tomb->state->secrets,
                       .slots = slots ? slots->count : 0};
    if (news->level == old.level && news->time >= old.time && !(slots && slots->load && news->slots != old.slots)) {
        news->harm = old.health - news->health;
        if (news->secrets & ~old.secrets) {
            tomb_notify(world, "A secret!");
        }
    }
}

bool tomb_hud_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TombGauges, .ammo = TOMB_NONE));
    tern_set_resource(tern_app_world(app), (TombNews));
    return tern_add_system(app, gather_news, .stage = TERN_FRAME_UPDATE, .labels = {TOMB_GATHER_NEWS}) &&
           tern_add_system(app, paint_hud, .stage = TERN_FRAME_UPDATE, .after = {TOMB_AIM_EYE, TOMB_GATHER_NEWS});
}
