#include "brush.h"

TombDab tomb_weather(TombDab dab, TernVec2 at)
{
    const float stain = tomb_clouds(at, 3, 3, 1), grain = tomb_clouds(at, 24, 2, 7);
    dab.color = tern_vec3_scale(dab.color, 0.72f + 0.4f * stain + 0.14f * grain);
    dab.relief += 0.9f * grain + 2 * stain;
    return dab;
}

TombDab tomb_dressed(TernVec3 color, float edge, TernVec2 at)
{
    edge -= 0.022f * tern_max(tomb_clouds(at, 12, 2, 20) - 0.45f, 0) * 3;
    const float face = tern_smoothstep(-0.002f, 0.012f, edge);
    return tomb_weather(
        (TombDab){tern_vec3_scale(color, 0.5f + 0.5f * face), 1.3f * tern_smoothstep(0, 0.026f, edge), false}, at);
}

TombDab tomb_coursed(TernVec2 at, int variant, uint32_t dark, uint32_t light)
{
    const int course = (int)(at.y * 4);
    const float along = at.x * 2 + (course % 2 ? 0.5f : 0);
    const int block = (int)along % 2;
    // A block that runs on into the next tile is alike in every variant.
    const float tone = tomb_chance(block, course, course % 2 && !block ? 99 : variant);
    return tomb_dressed(tomb_blend(dark, light, tone),
                        tern_min(tomb_from_edge(along) / 2, tomb_from_edge(at.y * 4) / 4), at);
}

TombDab tomb_raise(TombDab ground, uint32_t color, float inside)
{
    ground.color = tern_vec3_lerp(ground.color, tomb_rgb(color), tern_smoothstep(-0.004f, 0.004f, inside));
    ground.relief += 1.6f * tern_smoothstep(-0.006f, 0.016f, inside);
    return ground;
}

float tomb_tern_across(TernVec2 at, float span)
{
    return tomb_tern_figure(tern_vec2_scale(tern_vec2_sub(at, tern_vec2(0.5f, 0.495f)), 2 / span)) * span / 2;
}

TombDab tomb_crag(TernVec2 at, uint32_t dark, uint32_t light)
{
    const float warp = tomb_clouds(at, 4, 3, 70);
    const TombCrackle slabs = tomb_crackle(tern_vec2(at.x + 0.2f * warp, tern_fract(2 * at.y + 0.3f * warp)), 2, 0, 5);
    const float rough = tomb_clouds(at, 6, 4, 75),
                solid = tern_smoothstep(0, 0.1f, slabs.edge + 0.5f * tern_max(rough - 0.45f, 0));
    const TernVec3 color = tomb_blend(dark, light, 0.3f * slabs.tone + 1.1f * rough - 0.2f);
    return (TombDab){tern_vec3_scale(color, 0.74f + 0.26f * solid), 7 * rough + 3 * tern_min(slabs.edge, 0.5f), false};
}

static uint8_t channel(float value)
{
    return (uint8_t)tern_clamp(value, 0, 255);
}

TombPicture tomb_paint_with(TombBuilder *builder, TombPainter *painter, TombPictureDesc desc)
{
    const int width = desc.width, height = desc.height, area = width * height, count = TERN_MAX(desc.count, 1);
    TombDab *dabs = tern_alloc((size_t)area * sizeof *dabs);
    TernColor8 *texels = tern_alloc((size_t)(area * count) * sizeof *texels);
    for (int variant = 0; variant < count; variant++) {
        for (int i = 0; i < area; i++) {
            const int x = i % width, y = i / width;
            dabs[i] = painter(tern_vec2(((float)x + 0.5f) / (float)width, ((float)y + 0.5f) / (float)height), variant);
        }
        for (int i = 0; i < area; i++) {
            const int x = i % width, left = i - x + (x + width - 1) % width, above = (i + area - width) % area;
            const float rise = 0.6f * (dabs[i].relief - dabs[left].relief) + dabs[i].relief - dabs[above].relief;
            const TernVec3 lit = tern_vec3_scale(dabs[i].color, tern_clamp(1 + 0.26f * rise, 0.55f, 1.25f));
            texels[variant * area + i] =
                (TernColor8){channel(lit.x), channel(lit.y), channel(lit.z), dabs[i].hole ? 0 : 255};
        }
    }
    desc.texels = texels;
    const TombPicture picture = tomb_build_picture(builder, &desc);
    tern_free(texels);
    tern_free(dabs);
    return picture;
}
