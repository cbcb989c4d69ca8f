// Tanks, and the shells that join and cap them.
#include "models.h"

void space_model_patch(Kit *kit, float radius, float slope, TernVec2 center, TernVec2 size)
{
    const TernVec2 low = tern_vec2_add_scaled(center, size, -0.5f);
    const TernVec2 high = tern_vec2_add(low, size);
    kit_decal(kit, radius, slope, (TernVec2[]){{low.x, high.y}, low, {high.x, low.y}, high});
}

// A tern in flight, `width` across, as a decal.
static void emblem(Kit *kit, float radius, float y, float width)
{
    // Its right half: the inner and the outer wing, the body, and one streamer of the tail.
    static const TernVec2 shapes[][4] = {
        {{0, 0.14f}, {0, -0.04f}, {0.19f, 0.1f}, {0.2f, 0.25f}},
        {{0.2f, 0.25f}, {0.19f, 0.1f}, {0.5f, -0.12f}, {0.38f, 0.1f}},
        {{0, 0.36f}, {0, -0.16f}, {0.035f, -0.12f}, {0.048f, 0.17f}},
        {{0, -0.08f}, {0, -0.2f}, {0.11f, -0.42f}, {0.035f, -0.12f}},
    };
    for (size_t i = 0; i < 2 * TERN_COUNT(shapes); i++) {
        TernVec2 corners[4];
        for (size_t k = 0; k < 4; k++) {
            const TernVec2 at = shapes[i / 2][i % 2 ? 3 - k : k];
            corners[k] = tern_vec2(i % 2 ? -at.x * width : at.x * width, y + at.y * width);
        }
        kit_decal(kit, radius, 0, corners);
    }
}

// "TERN", from `top` down, in letters `size` tall.
static void lettering(Kit *kit, float radius, float top, float size)
{
    // A letter's place, and a stroke's left and right at its top, the same at its bottom, and those two heights.
    static const float strokes[][7] = {
        {0, 0, 8, 0, 8, 10, 8},
        {0, 3, 5, 3, 5, 8, 0},
        {1, 0, 2, 0, 2, 10, 0},
        {1, 2, 7.5f, 2, 7.5f, 10, 8},
        {1, 2, 6.5f, 2, 6.5f, 6, 4},
        {1, 2, 7.5f, 2, 7.5f, 2, 0},
        {2, 0, 2, 0, 2, 10, 0},
        {2, 2, 6.4f, 2, 7.8f, 10, 8.2f},
        {2, 5.8f, 7.8f, 5.8f, 7.8f, 8.2f, 5.8f},
        {2, 2, 7.8f, 2, 6.4f, 5.8f, 4},
        {2, 3.4f, 5.7f, 5.7f, 8, 4, 0},
        {3, 0, 2, 0, 2, 10, 0},
        {3, 0.2f, 2.4f, 5.6f, 7.8f, 10, 0},
        {3, 6, 8, 6, 8, 10, 0},
    };
    const float unit = size / 10;
    for (size_t i = 0; i < TERN_COUNT(strokes); i++) {
        const float *stroke = strokes[i];
        const float base = top - size - stroke[0] * size * 1.3f;
        const float high = base + stroke[5] * unit;
        const float low = base + stroke[6] * unit;
        kit_decal(kit, radius, 0,
                  (TernVec2[]){{(stroke[1] - 4) * unit, high},
                               {(stroke[3] - 4) * unit, low},
                               {(stroke[4] - 4) * unit, low},
                               {(stroke[2] - 4) * unit, high}});
    }
}

static void band(Kit *kit, float radius, float top, float bottom)
{
    kit_lathe(kit, {radius, top}, {radius, bottom});
}

// Black and white in turn, which shows how the rocket rolls.
static void roll_pattern(Kit *kit, float radius, float top, float bottom, uint32_t first, bool ribbed)
{
    for (uint32_t i = 0; i < 8; i++) {
        const KitSweep sweep = {.from = ((float)i - 0.5f) / 8, .to = ((float)i + 0.5f) / 8};
        kit_use(kit, KIT_PAINT, (i + first) % 2 ? BLACK : WHITE);
        kit_sweep(kit, sweep, {radius, top}, {radius, bottom});
        if (ribbed) {
            kit_ribs(kit, radius, top, bottom, 7, sweep);
        }
    }
}

// Shallow dishes, which show where a stack is open.
static void bulkheads(Kit *kit, float top_radius, float bottom_radius, float top)
{
    const float dip = tern_min(0.2f, top / 2);
    kit_use(kit, KIT_METAL, GREY);
    kit_lathe(kit, {0, top - 0.01f}, {top_radius * 0.5f, top - dip * 0.3f}, {top_radius * 0.92f, top - dip},
              {top_radius * 0.94f, top}, {top_radius, top});
    kit_lathe(kit, {bottom_radius, -top}, {bottom_radius * 0.94f, -top}, {bottom_radius * 0.92f, dip - top},
              {bottom_radius * 0.5f, dip * 0.3f - top}, {0, 0.01f - top});
}

// A feed line and a cable duct, which run on from tank to tank.
static void plumbing(Kit *kit, float radius, float top)
{
    const float bore = 0.045f * radius;
    const uint32_t clamps = 1 + (uint32_t)top;
    kit_face(kit, 0.07f);
    kit_use(kit, KIT_METAL, STEEL);
    kit_rod(kit, tern_vec3(radius + bore, top, 0), tern_vec3(radius + bore, -top, 0), bore);
    kit_use(kit, KIT_PAINT, CHARCOAL);
    for (uint32_t i = 0; i < clamps; i++) {
        kit_box(kit, tern_vec3(radius + bore, top * (2 * ((float)i + 0.5f) / (float)clamps - 1), 0),
                tern_vec3(bore * 2.4f, bore * 1.5f, bore * 2.8f));
    }
    kit_face(kit, 0.57f);
    kit_use(kit, KIT_PAINT, GREY);
    kit_box(kit, tern_vec3(radius, 0, 0), tern_vec3(bore * 2, 2 * top, bore * 3));
    kit_face(kit, 0);
}

static void markings(Kit *kit, float radius, float top, float bottom, bool foam)
{
    const float room = top - bottom;
    const float letter = tern_min(radius * 0.9f, room / 8);
    for (int side = 0; side < 2 && room > radius; side++) {
        kit_face(kit, side ? 0.25f : 0.75f);
        kit_use(kit, KIT_PAINT, foam ? WHITE : NAVY);
        if (room > 3.5f * radius) {
            emblem(kit, radius, top - letter * 1.1f, letter * 1.6f);
            kit_use(kit, KIT_PAINT, foam ? WHITE : RED);
            lettering(kit, radius, top - letter * 2.3f, letter);
        } else if (!foam) {
            emblem(kit, radius, (top + bottom) / 2, radius * 1.1f);
        }
    }
    kit_face(kit, 0);
}

void space_model_tank(Kit *kit, const SpaceKind *kind)
{
    const float radius = kind->part.radius;
    const float height = kind->part.height;
    const float top = height / 2;
    const bool foam = radius > 2 && height > 4;
    const bool tall = height > 4 * radius && !foam;
    const float collar = top - (tall ? height * 0.11f : height > 1.5f * radius ? radius * 0.3f : height * 0.8f);
    const float stripe = collar - radius * 0.1f;
    const float skirt = tall ? height * 0.22f - top : -top;
    bulkheads(kit, radius, radius, top);
    if (tall) {
        roll_pattern(kit, radius, top, collar, 0, true);
        roll_pattern(kit, radius, skirt, -top, 0, false);
    } else {
        kit_use(kit, foam ? KIT_MATTE : KIT_PAINT, foam ? 0xa85a26 : WHITE);
        band(kit, radius, top, collar);
        kit_ribs(kit, radius, top, collar, radius > 1 ? 56 : 32, (KitSweep){0});
    }
    kit_use(kit, KIT_PAINT, foam ? WHITE : RED);
    band(kit, radius, collar, stripe);
    const uint32_t barrels = 1 + (uint32_t)((stripe - skirt) / 1.8f);
    for (uint32_t i = 0; i < barrels; i++) {
        const float from = tern_lerp(stripe, skirt, (float)i / (float)barrels);
        const float to = tern_lerp(stripe, skirt, (float)(i + 1) / (float)barrels);
        kit_use(kit, foam ? KIT_MATTE : KIT_PAINT, (uint32_t)(foam ? FOAM : WHITE) - i % 2 * 0x050505);
        band(kit, radius, from, to + 0.025f);
        kit_use(kit, foam ? KIT_MATTE : KIT_PAINT, foam ? 0xa85a26 : 0xbfc0c0);
        band(kit, radius, to + 0.025f, to);
    }
    kit_use(kit, KIT_METAL, STEEL);
    kit_hoop(kit, radius, top - 0.035f, 0.066f, 0.032f);
    kit_hoop(kit, radius, 0.035f - top, 0.066f, 0.032f);
    kit_hoop(kit, radius, collar, 0.05f, 0.032f);
    markings(kit, radius, stripe, skirt, foam);
    plumbing(kit, radius, top);
}

void space_model_adapter(Kit *kit, const SpaceKind *kind)
{
    const float top = kind->part.height / 2;
    bulkheads(kit, kind->top_radius, kind->bottom_radius, top);
    for (uint32_t i = 0; i < 8; i++) {
        kit_use(kit, KIT_PAINT, i % 2 ? BLACK : WHITE);
        kit_sweep(kit, ((KitSweep){48, ((float)i - 0.5f) / 8, ((float)i + 0.5f) / 8, false}),
                  {space_kind_skin(kind, -top / 3), -top / 3}, {kind->bottom_radius, -top});
    }
    kit_use(kit, KIT_PAINT, WHITE);
    kit_lathe(kit, {kind->top_radius, top}, {space_kind_skin(kind, -top / 3), -top / 3});
    kit_use(kit, KIT_METAL, STEEL);
    kit_hoop(kit, kind->top_radius, top - 0.04f, 0.076f, 0.04f);
    kit_hoop(kit, kind->bottom_radius - 0.02f, 0.04f - top, 0.076f, 0.04f);
}

void space_model_nose(Kit *kit, const SpaceKind *kind)
{
    const float top = kind->part.height / 2;
    TernVec2 outline[13];
    for (size_t i = 0; i < TERN_COUNT(outline); i++) {
        const float share = tern_pow((float)i / 12, 1.6f);
        outline[i] = tern_vec2(kind->part.radius * tern_pow(share * (2 - share), 0.75f), top - share * 2 * top);
    }
    kit_use(kit, KIT_PAINT, RED);
    kit_lathe_with(kit, outline, 6, (KitSweep){.segments = 48});
    kit_use(kit, KIT_PAINT, WHITE);
    kit_lathe_with(kit, outline + 5, 8, (KitSweep){.segments = 48});
    kit_lathe(kit, outline[12], {0, -top});
    kit_use(kit, KIT_METAL, STEEL);
    kit_hoop(kit, kind->part.radius, 0.035f - top, 0.066f, 0.03f);
}

// Slanted warning stripes.
static void hazard_band(Kit *kit, float radius, float half)
{
    const uint32_t count = (uint32_t)(radius * 16);
    const float width = TERN_PI * radius / (float)count;
    kit_use(kit, KIT_PAINT, 0xf2b71c);
    band(kit, radius, half, -half);
    kit_use(kit, KIT_PAINT, BLACK);
    for (uint32_t i = 0; i < count; i++) {
        kit_face(kit, (float)i / (float)count);
        kit_decal(kit, radius, 0, (TernVec2[]){{0.1f, half}, {0, -half}, {width, -half}, {width + 0.1f, half}});
    }
    kit_face(kit, 0);
}

void space_model_ballast(Kit *kit, const SpaceKind *kind)
{
    const float radius = kind->part.radius;
    const float top = kind->part.height / 2;
    bulkheads(kit, radius, radius, top);
    kit_use(kit, KIT_METAL, GREY);
    band(kit, radius - 0.08f, top, -top);
    for (int i = 0; i < 5; i++) {
        kit_use(kit, KIT_PAINT, i == 2 ? NAVY : CHARCOAL);
        kit_hoop(kit, radius - 0.05f, top * 0.4f * (float)(i - 2), top * 0.34f, 0.05f);
    }
}

void space_model_decoupler(Kit *kit, const SpaceKind *kind)
{
    const float radius = kind->part.radius;
    const float top = kind->part.height / 2;
    bulkheads(kit, radius, radius, top);
    hazard_band(kit, radius, top * 0.4f);
    kit_use(kit, KIT_PAINT, CHARCOAL);
    kit_hoop(kit, radius, top * 0.69f, top * 0.58f, 0.025f);
    kit_hoop(kit, radius, top * -0.69f, top * 0.58f, 0.025f);
}

void space_model_shroud(Kit *kit, const SpaceKind *kind)
{
    const float radius = kind->part.radius;
    kit_use(kit, KIT_PAINT, 0x26282e);
    band(kit, radius, 1, 0);
    kit_ribs(kit, radius, 0.9f, 0.1f, radius > 1 ? 56 : 32, (KitSweep){0});
    kit_hoop(kit, radius, 0.9f, 0.02f, 0.032f);
    kit_hoop(kit, radius, 0.1f, 0.02f, 0.032f);
    kit_use(kit, KIT_MATTE, 0x7d8a58);
    kit_lathe(kit, {radius - 0.04f, 0}, {radius - 0.04f, 1}, {radius, 1});
}
