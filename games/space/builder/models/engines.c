// Engines and RCS nozzles.
#include "models.h"

enum {
    BELL_POINTS = 10
};

// From the throat, `length` up, to the mouth at the origin.
static TernVec2 on_bell(float mouth, float length, float share)
{
    const float flare = 1 - tern_pow(1 - share, 1.7f);
    return tern_vec2(mouth * tern_lerp(0.2f, 1, 0.85f * flare + 0.15f * share), length * (1 - share));
}

static void bell(Kit *kit, float mouth, float length, uint32_t skirt)
{
    const KitSweep sweep = {.segments = mouth > 0.2f ? 32 : 10};
    TernVec2 outside[BELL_POINTS];
    TernVec2 inside[BELL_POINTS + 1] = {[BELL_POINTS] = {0, length}};
    for (size_t i = 0; i < BELL_POINTS; i++) {
        outside[i] = on_bell(mouth, length, (float)i / (BELL_POINTS - 1));
        inside[BELL_POINTS - 1 - i] = tern_vec2(outside[i].x * 0.96f, outside[i].y);
    }
    kit_use(kit, KIT_METAL, COPPER);
    kit_lathe_with(kit, outside, 4, sweep);
    kit_use(kit, KIT_METAL, skirt);
    kit_lathe_with(kit, outside + 3, BELL_POINTS - 3, sweep);
    kit_sweep(kit, sweep, outside[BELL_POINTS - 1], inside[0]);
    kit_use(kit, KIT_MATTE, 0x2a2522);
    kit_lathe_with(kit, inside, BELL_POINTS + 1, sweep);
    kit_use(kit, KIT_METAL, STEEL);
    for (size_t i = 3; i < BELL_POINTS && mouth > 0.2f; i += 2) {
        const float size = mouth * (i == 3 ? 0.04f : 0.014f);
        kit_hoop(kit, outside[i].x, outside[i].y + size, 2 * size, size * 1.3f);
    }
}

// The chamber and its pumps, between the throat and `top`.
static void powerhead(Kit *kit, float mouth, float throat, float top)
{
    const float room = top - throat;
    const TernVec2 manifold = on_bell(mouth, throat, 1.0f / 3);
    kit_use(kit, KIT_METAL, COPPER);
    kit_lathe(kit, {mouth * 0.32f, throat + room * 0.55f}, {mouth * 0.32f, throat + room * 0.22f},
              {mouth * 0.2f, throat});
    kit_use(kit, KIT_METAL, STEEL);
    kit_lathe(kit, {mouth * 0.12f, top}, {mouth * 0.12f, throat + room * 0.75f}, {mouth * 0.37f, throat + room * 0.62f},
              {mouth * 0.37f, throat + room * 0.55f}, {0, throat + room * 0.55f});
    for (int side = 0; side < 2; side++) {
        const float x = mouth * 0.56f;
        kit_face(kit, 0.1f + (float)side / 2);
        kit_use(kit, KIT_METAL, side ? GREY : STEEL);
        kit_rod(kit, tern_vec3(x, throat + room * 0.1f, 0), tern_vec3(x, throat + room * 0.6f, 0), mouth * 0.12f);
        kit_ball(kit, tern_vec3(x, throat + room * 0.55f, 0), mouth * 0.17f);
        kit_use(kit, KIT_METAL, STEEL);
        kit_rod(kit, tern_vec3(x, throat + room * 0.6f, 0), tern_vec3(x, top, 0), mouth * 0.075f);
        kit_pipe(kit,
                 (TernVec3[]){{x, throat + room * 0.15f, 0},
                              {x * 1.25f, throat * 0.95f, 0},
                              {x * 1.3f, manifold.y + mouth * 0.15f, 0},
                              {manifold.x, manifold.y + mouth * 0.04f, 0}},
                 4, mouth * 0.05f);
        kit_face(kit, 0.35f + (float)side / 2);
        kit_use(kit, KIT_PAINT, RED);
        kit_rod(kit, tern_vec3(mouth * 0.7f, top, 0), tern_vec3(mouth * 0.5f, throat + room * 0.45f, 0), mouth * 0.05f);
        kit_use(kit, KIT_METAL, STEEL);
        kit_rod(kit, tern_vec3(mouth * 0.7f, top, 0), tern_vec3(mouth * 0.28f, throat * 0.97f, 0), mouth * 0.025f);
    }
    kit_face(kit, 0);
}

void space_model_engine(Kit *kit, const SpaceKind *kind)
{
    const float height = kind->part.height;
    const float wide = kind->part.radius;
    const float deck = height * 0.86f;
    kit->origin.y = -height / 2;
    bell(kit, kind->mouth, height * 0.58f, 0x4a4c55);
    powerhead(kit, kind->mouth, height * 0.58f, deck);
    kit_use(kit, KIT_PAINT, 0xd5d4cf);
    kit_lathe(kit, {0, height}, {wide * 0.95f, height}, {wide * 0.95f, height - 0.05f}, {kind->mouth * 0.75f, deck},
              {0, deck});
    for (int i = 0; i < 4; i++) {
        kit_face(kit, (float)i / 4 - 0.025f);
        kit_use(kit, i % 2 ? KIT_METAL : KIT_PAINT, i % 2 ? GOLD : BLACK);
        kit_ball(kit, tern_vec3(wide * 0.7f, deck + height * 0.01f, 0), wide * 0.14f);
    }
}

// A faired tail from `top` down to `deck`, with a heat shield under it.
static void boat_tail(Kit *kit, float wide, float narrow, float top, float deck)
{
    const float knee = tern_lerp(top, deck, 0.45f);
    kit_use(kit, KIT_PAINT, 0x26282e);
    kit_lathe(kit, {0, top}, {wide, top}, {wide, knee});
    kit_ribs(kit, wide, top, knee, 56, (KitSweep){0});
    kit_use(kit, KIT_METAL, GREY);
    kit_lathe(kit, {wide, knee}, {narrow, deck});
    kit_use(kit, KIT_METAL, STEEL);
    kit_hoop(kit, wide, knee, 0.07f, 0.035f);
    kit_use(kit, KIT_MATTE, CHARCOAL);
    kit_lathe(kit, {narrow, deck}, {0, deck});
}

void space_model_booster(Kit *kit, const SpaceKind *kind)
{
    const float height = kind->part.height;
    kit->origin.y = -height / 2;
    bell(kit, kind->mouth, height * 0.53f, 0x6d7078);
    powerhead(kit, kind->mouth, height * 0.53f, height * 0.8f);
    boat_tail(kit, kind->part.radius, kind->part.radius * 0.78f, height, height * 0.68f);
}

void space_model_cluster(Kit *kit, const SpaceKind *kind)
{
    const float height = kind->part.height;
    for (unsigned i = 0; i < 4; i++) {
        kit->origin = tern_vec3(i & 1u ? 1.1f : -1.1f, -height / 2, i & 2u ? 1.1f : -1.1f);
        bell(kit, kind->mouth, height * 0.48f, 0x6d7078);
        powerhead(kit, kind->mouth, height * 0.48f, height * 0.7f);
    }
    kit->origin = tern_vec3(0, -height / 2, 0);
    boat_tail(kit, kind->part.radius, kind->part.radius * 0.92f, height, height * 0.62f);
}

void space_model_side_engine(Kit *kit, const SpaceKind *kind)
{
    const float height = kind->part.height;
    const float wide = kind->mouth * 0.92f;
    const float out = (kind->lower.x + kind->upper.x) / 2;
    kit->origin = tern_vec3(out, -height / 2, 0);
    bell(kit, kind->mouth, height * 0.38f, 0x4a4c55);
    kit_use(kit, KIT_PAINT, RED);
    kit_lathe(kit, {0, height}, {wide * 0.4f, height * 0.96f}, {wide * 0.75f, height * 0.88f});
    kit_use(kit, KIT_PAINT, WHITE);
    kit_lathe(kit, {wide * 0.75f, height * 0.88f}, {wide, height * 0.74f}, {wide, height * 0.42f});
    kit_use(kit, KIT_PAINT, CHARCOAL);
    kit_lathe(kit, {wide, height * 0.42f}, {wide * 0.7f, height * 0.34f}, {0, height * 0.34f});
    kit_box(kit, tern_vec3(-out * 0.7f, height * 0.6f, 0), tern_vec3(out * 0.8f, height * 0.3f, 0.14f));
}

void space_model_rcs(Kit *kit, const SpaceKind *kind)
{
    static const TernVec3 ways[] = {{0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}};
    const float length = 0.12f + kind->mouth * 1.2f;
    kit_use(kit, KIT_PAINT, CHARCOAL);
    kit_box(kit, tern_vec3(0, 0, 0), tern_vec3(0.2f, 0.16f, 0.16f));
    kit_use(kit, KIT_PAINT, WHITE);
    kit_box(kit, tern_vec3(0.18f, 0, 0), tern_vec3(0.2f, 0.24f, 0.24f));
    for (size_t i = 0; i < TERN_MIN(kind->nozzles, TERN_COUNT(ways)); i++) {
        kit->origin = tern_vec3_add_scaled(tern_vec3(0.18f, 0, 0), ways[i], -0.11f - length);
        kit->turn = tern_quat_between(tern_vec3(0, 1, 0), ways[i]);
        bell(kit, kind->mouth, length, 0x4a4c55);
    }
}
