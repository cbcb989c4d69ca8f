// What stands out from a rocket's side: legs, fins and the mounts of boosters.
#include "models.h"

void space_model_leg(Kit *kit, const SpaceKind *kind)
{
    const float pad = kind->upper.z;
    const TernVec3 hip = {0.55f, 0.1f, 0};
    const TernVec3 foot = {kind->upper.x - pad, kind->lower.y + 0.16f, 0};
    const TernVec3 knee = tern_vec3_lerp(hip, foot, 0.55f);
    kit_use(kit, KIT_METAL, GOLD);
    kit_rod(kit, hip, knee, 0.105f);
    kit_use(kit, KIT_METAL, STEEL);
    kit_rod(kit, knee, foot, 0.06f);
    kit_ball(kit, foot, 0.1f);
    for (int side = -1; side <= 1; side += 2) {
        const TernVec3 upper = {-0.05f, 0.75f, 0.42f * (float)side};
        const TernVec3 lower = {-0.05f, -0.45f, 0.5f * (float)side};
        kit_use(kit, KIT_PAINT, BLACK);
        kit_rod(kit, upper, hip, 0.04f);
        kit_rod(kit, lower, hip, 0.04f);
        kit_use(kit, KIT_METAL, GOLD);
        kit_rod(kit, lower, tern_vec3_lerp(hip, foot, 0.5f), 0.045f);
    }
    kit_use(kit, KIT_PAINT, BLACK);
    kit_ball(kit, hip, 0.14f);
    kit_rod(kit, tern_vec3_lerp(hip, foot, 0.47f), tern_vec3_lerp(hip, foot, 0.56f), 0.12f);
    kit->origin = tern_vec3(foot.x, kind->lower.y, 0);
    kit_use(kit, KIT_METAL, GOLD);
    kit_sweep(kit, (KitSweep){.segments = 20}, {0, 0.12f}, {pad * 0.85f, 0.08f}, {pad * 1.08f, 0.15f},
              {pad * 1.1f, 0.1f}, {pad * 0.9f, 0}, {0, 0});
}

// A point of the fin, by its share of the span and of the chord, on one of its faces.
static TernVec3 on_fin(const SpaceKind *kind, float span, float chord, float face)
{
    const float leading = tern_lerp(kind->upper.y, kind->lower.y + 1, span);
    const float trailing = tern_lerp(kind->lower.y + 0.3f, kind->lower.y, span);
    const float thickness = chord > 0 && chord < 1 ? tern_lerp(0.11f, 0.04f, span) : 0;
    return tern_vec3(tern_lerp(-0.03f, kind->upper.x, span), tern_lerp(leading, trailing, chord), thickness * face);
}

void space_model_fin(Kit *kit, const SpaceKind *kind)
{
    static const float spans[] = {0, 0.76f, 1};
    static const float chords[] = {0, 0.18f, 0.75f, 1};
    for (size_t i = 0; i + 1 < TERN_COUNT(spans); i++) {
        for (size_t k = 0; k + 1 < TERN_COUNT(chords); k++) {
            const float near = spans[i];
            const float far = spans[i + 1];
            kit_use(kit, k == 0 ? KIT_METAL : KIT_PAINT, k == 0 ? STEEL : i == 0 ? WHITE : RED);
            kit_quad(kit, on_fin(kind, near, chords[k], 1), on_fin(kind, near, chords[k + 1], 1),
                     on_fin(kind, far, chords[k + 1], 1), on_fin(kind, far, chords[k], 1));
            kit_quad(kit, on_fin(kind, far, chords[k], -1), on_fin(kind, far, chords[k + 1], -1),
                     on_fin(kind, near, chords[k + 1], -1), on_fin(kind, near, chords[k], -1));
            if (far == 1) {
                kit_quad(kit, on_fin(kind, 1, chords[k], 1), on_fin(kind, 1, chords[k + 1], 1),
                         on_fin(kind, 1, chords[k + 1], -1), on_fin(kind, 1, chords[k], -1));
            }
        }
    }
}

void space_model_side_decoupler(Kit *kit, const SpaceKind *kind)
{
    const float top = kind->part.height / 2 - 0.15f;
    const float reach = kind->part.radius;
    kit_use(kit, KIT_PAINT, CHARCOAL);
    kit_box(kit, tern_vec3(0.02f, 0, 0), tern_vec3(0.14f, kind->part.height, 0.5f));
    kit_box(kit, tern_vec3(reach - 0.02f, 0, 0), tern_vec3(0.14f, kind->part.height, 0.4f));
    kit_use(kit, KIT_PAINT, 0xf2b71c);
    for (int i = 0; i < 12; i++) {
        const float z = i < 6 ? 0.17f : -0.17f;
        const float y = top * ((float)(i % 6) / 3 - 1);
        kit_rod(kit, tern_vec3(i % 2 ? 0 : reach, y, z), tern_vec3(i % 2 ? reach : 0, y + top / 3, z), 0.045f);
    }
}
