#include "recipes.h"

#include "../view/view.h"
#include "sheets.h"

#include <tern/scene.h>

enum {
    MOST_COUNT = 12
};

// One emitter of an effect. Where the level has the effect's sprites they take the place of our own layers; the
// accents stay, except in the original look.
typedef enum Role {
    ACCENT,
    OWN,
    SPRITES, // Its sizes are shares of the sprites' own.
} Role;

typedef struct Layer {
    int32_t effect;
    Role role;
    int32_t picture; // A TombArt, or the sprites' type.
    float lift;      // In metres.
    bool glows;
    bool single; // The count does not multiply it.
    TernEmitter emitter;
} Layer;

// clang-format off
#define KEY(at, rgb, alpha) {(at), {(rgb) >> 16, (rgb) >> 8 & 255, (rgb) & 255, (alpha)}}
#define FADING(rgb, alpha) .colors = {KEY(0, rgb, alpha), KEY(0.6f, rgb, alpha), KEY(1, rgb, 0)}
#define SWELLING(rgb, alpha) .colors = {KEY(0, rgb, 0), KEY(0.15f, rgb, alpha), KEY(1, rgb, 0)}
#define AS_DRAWN .colors = {KEY(0, 0xffffff, 255), KEY(0.85f, 0xffffff, 255), KEY(1, 0xffffff, 0)}
#define FIERY .colors = {KEY(0, 0xffc860, 0), KEY(0.15f, 0xffb040, 220), KEY(0.55f, 0xff6a14, 170), KEY(1, 0xa01800, 0)}
#define SPARKS .colors = {KEY(0, 0xfff0c0, 255), KEY(0.5f, 0xffa030, 255), KEY(1, 0xff3000, 0)}, .additive = true, .brightness = 3
#define GROWING(from) .sizes = {{0, (from)}, {0.35f, 0.55f + (from) * 0.35f}, {1, 1}}
#define TWINKLING .sizes = {{0, 0.1f}, {0.3f, 1}, {1, 0.1f}}
#define TUMBLING(rate) .angle = {-TERN_PI, TERN_PI}, .spin = {-(rate), (rate)}
#define FALLING .gravity = {0, -9.8f, 0}
#define EVERY_WAY .spread = TERN_PI
#define IN_BALL(width) .shape = TERN_EMIT_SPHERE, .extent = {(width), (width), (width)}
#define ON_DISC(width) .shape = TERN_EMIT_DISC, .extent = {(width), 0, (width)}
#define ON_RING(width) .shape = TERN_EMIT_RING, .extent = {(width), 0, (width)}
#define RISING .spread = 0.14f, .speed = {0.85f * TOMB_BUBBLE_RISE, TOMB_BUBBLE_RISE}
#define BUBBLY .colors = {KEY(0, 0xd8ecff, 230), KEY(0.96f, 0xd8ecff, 210), KEY(1, 0xd8ecff, 0)}

static const Layer layers[] = {
    {TOMB_SPLASH, SPRITES, TOMB_SPRITE_SPLASH, .emitter = {.burst = 1, ON_RING(0.6f), .lifetime = {0.4f, 0.6f}, .size = {0.6f, 1}, FADING(0xffffff, 190)}},
    {TOMB_SPLASH, OWN, TOMB_ART_DROPS, .lift = 0.1f, .emitter = {.burst = 2, ON_RING(0.6f), .spread = 0.35f, .speed = {1.8f, 4.2f}, FALLING, .lifetime = {0.4f, 0.7f}, .size = {0.45f, 0.8f}, GROWING(0.4f), TUMBLING(1), FADING(0xe4f0f8, 200)}},
    {TOMB_SPLASH, ACCENT, TOMB_ART_DOT, .emitter = {.burst = 7, ON_RING(0.7f), .spread = 0.5f, .speed = {2, 5.2f}, FALLING, .lifetime = {0.35f, 0.85f}, .size = {0.04f, 0.1f}, .stretch = 0.025f, FADING(0xe4f0f8, 230)}},
    {TOMB_SPLASH, ACCENT, TOMB_ART_SMOKE, .lift = 0.1f, .emitter = {.burst = 1, ON_RING(0.7f), .spread = 1.3f, .speed = {0.3f, 0.9f}, .drag = 2, .lifetime = {0.7f, 1.1f}, .size = {0.7f, 1}, GROWING(0.4f), TUMBLING(0.5f), SWELLING(0xf0f6fa, 90)}},

    {TOMB_BUBBLES, SPRITES, TOMB_SPRITE_BUBBLES, .emitter = {.rate = 10, .duration = 0.3f, IN_BALL(0.06f), RISING, .size = {0.6f, 1.1f}, BUBBLY}},
    {TOMB_BUBBLES, OWN, TOMB_ART_BUBBLE, .emitter = {.rate = 14, .duration = 0.3f, IN_BALL(0.06f), RISING, .size = {0.03f, 0.08f}, BUBBLY}},
    {TOMB_EFFECT_COMIC_BUBBLES, ACCENT, TOMB_ART_BUBBLE, .emitter = {.rate = 45, .duration = 0.2f, IN_BALL(0.12f), RISING, .size = {0.04f, 0.13f}, BUBBLY}},
    {TOMB_EFFECT_COMIC_BUBBLES, ACCENT, TOMB_ART_BUBBLE, .emitter = {.burst = 1, RISING, .size = {0.3f, 0.4f}, .sizes = {{0, 0.3f}, {0.1f, 0.9f}, {1, 1}}, BUBBLY}},

    {TOMB_BLOOD, SPRITES, TOMB_SPRITE_BLOOD, .emitter = {.burst = 1, IN_BALL(0.25f), EVERY_WAY, .speed = {0.5f, 1.3f}, .gravity = {0, -2, 0}, .lifetime = {0.35f, 0.45f}, .size = {1, 1.2f}, AS_DRAWN}},
    {TOMB_BLOOD, OWN, TOMB_ART_DROPS, .emitter = {.burst = 2, IN_BALL(0.25f), EVERY_WAY, .speed = {0.5f, 1.3f}, .gravity = {0, -3, 0}, .lifetime = {0.3f, 0.5f}, .size = {0.5f, 0.75f}, GROWING(0.3f), TUMBLING(1), FADING(0xd0140c, 255)}},
    {TOMB_BLOOD, ACCENT, TOMB_ART_DOT, .emitter = {.burst = 7, IN_BALL(0.1f), .spread = 1.7f, .speed = {1, 2.8f}, FALLING, .lifetime = {0.3f, 0.6f}, .size = {0.035f, 0.07f}, .stretch = 0.02f, FADING(0xb0100c, 255)}},
    {TOMB_EFFECT_BLOOD_IN_WATER, OWN, TOMB_ART_SMOKE, .emitter = {.burst = 3, IN_BALL(0.2f), EVERY_WAY, .speed = {0.2f, 0.7f}, .drag = 2, .lifetime = {1.2f, 2}, .size = {0.6f, 0.9f}, GROWING(0.25f), TUMBLING(0.4f), SWELLING(0x801018, 200)}},

    {TOMB_RICOCHET, SPRITES, TOMB_SPRITE_RICOCHET, .glows = true, .emitter = {.burst = 1, .lifetime = {0.14f, 0.14f}, .size = {1, 1}, TUMBLING(0), AS_DRAWN}},
    {TOMB_RICOCHET, OWN, TOMB_ART_STAR, .glows = true, .emitter = {.burst = 1, .lifetime = {0.12f, 0.12f}, .size = {0.35f, 0.45f}, TUMBLING(0), SPARKS}},
    {TOMB_RICOCHET, ACCENT, TOMB_ART_DOT, .glows = true, .emitter = {.burst = 12, EVERY_WAY, .speed = {1.5f, 4}, FALLING, .lifetime = {0.15f, 0.4f}, .size = {0.02f, 0.035f}, .stretch = 0.035f, SPARKS}},
    {TOMB_RICOCHET, ACCENT, TOMB_ART_SMOKE, .emitter = {.burst = 2, EVERY_WAY, .speed = {0.1f, 0.4f}, .lifetime = {0.4f, 0.7f}, .size = {0.3f, 0.45f}, GROWING(0.3f), TUMBLING(1), SWELLING(0xb8ac98, 130)}},

    {TOMB_EXPLOSION, SPRITES, TOMB_SPRITE_EXPLOSION, .glows = true, .emitter = {.burst = 1, .lifetime = {0.7f, 0.7f}, .size = {1, 1}, AS_DRAWN}},
    {TOMB_EXPLOSION, OWN, TOMB_ART_SMOKE, .glows = true, .emitter = {.burst = 16, IN_BALL(0.4f), EVERY_WAY, .speed = {1, 4}, .drag = 4.5f, .gravity = {0, 2.5f, 0}, .lifetime = {0.5f, 1.2f}, .size = {1.1f, 1.7f}, GROWING(0.35f), TUMBLING(1.2f), .brightness = 2.2f, .softness = 0.3f,
        .colors = {KEY(0, 0xfff0c0, 255), KEY(0.15f, 0xffb040, 255), KEY(0.35f, 0xc84810, 240), KEY(0.55f, 0x38241c, 200), KEY(1, 0x201c1c, 0)}}},
    {TOMB_EXPLOSION, ACCENT, TOMB_ART_DOT, .glows = true, .single = true, .emitter = {.burst = 1, .lifetime = {0.3f, 0.3f}, .size = {5.5f, 5.5f}, .additive = true, .softness = 1, .colors = {KEY(0, 0xffc880, 200), KEY(1, 0xff5010, 0)}}},
    {TOMB_EXPLOSION, ACCENT, TOMB_ART_DOT, .glows = true, .emitter = {.burst = 50, EVERY_WAY, .speed = {3, 9}, FALLING, .drag = 1.2f, .lifetime = {0.4f, 1.1f}, .size = {0.03f, 0.06f}, .stretch = 0.04f, SPARKS}},

    {TOMB_PUFF, SPRITES, TOMB_SPRITE_PUFF, .emitter = {.burst = 1, .lifetime = {0.65f, 0.75f}, .size = {1, 1}, FADING(0xffffff, 190)}},
    {TOMB_PUFF, OWN, TOMB_ART_SMOKE, .emitter = {.burst = 4, .spread = 1.8f, .speed = {0.4f, 1}, .drag = 3, .gravity = {0, 0.9f, 0}, .lifetime = {0.6f, 1}, .size = {0.6f, 0.85f}, GROWING(0.3f), TUMBLING(1), SWELLING(0xf0ece4, 230)}},
    {TOMB_DUST, OWN, TOMB_ART_SMOKE, .lift = 0.2f, .emitter = {.burst = 6, ON_DISC(1.4f), .spread = 1.5f, .speed = {1, 2.6f}, .drag = 3, .lifetime = {0.9f, 1.7f}, .size = {1, 1.6f}, GROWING(0.35f), TUMBLING(0.5f), .softness = 0.3f, SWELLING(0xe8d4b0, 170)}},
    {TOMB_MIST, SPRITES, TOMB_SPRITE_SPLASH, .emitter = {.burst = 1, ON_DISC(2), .lifetime = {0.4f, 0.5f}, .size = {0.7f, 1}, FADING(0xffffff, 170)}},
    {TOMB_MIST, OWN, TOMB_ART_DROPS, .emitter = {.burst = 1, ON_DISC(1.8f), .spread = 0.5f, .speed = {1.5f, 3}, FALLING, .lifetime = {0.4f, 0.6f}, .size = {0.45f, 0.8f}, GROWING(0.4f), TUMBLING(1), FADING(0xe4f0f8, 170)}},
    {TOMB_MIST, ACCENT, TOMB_ART_SMOKE, .lift = 0.15f, .emitter = {.burst = 1, ON_DISC(2), .spread = 1, .speed = {0.4f, 1.1f}, .drag = 1, .lifetime = {0.8f, 1.2f}, .size = {1.1f, 1.7f}, GROWING(0.4f), TUMBLING(0.4f), .softness = 0.3f, SWELLING(0xecf4f8, 70)}},

    {TOMB_SPARKLE, SPRITES, TOMB_SPRITE_SPARKLE, .glows = true, .emitter = {.burst = 1, IN_BALL(0.5f), .lifetime = {0.3f, 0.6f}, .size = {1, 1}, AS_DRAWN}},
    {TOMB_SPARKLE, OWN, TOMB_ART_STAR, .glows = true, .emitter = {.burst = 2, IN_BALL(0.55f), EVERY_WAY, .speed = {0.1f, 0.5f}, .lifetime = {0.4f, 0.9f}, .size = {0.16f, 0.34f}, TWINKLING, TUMBLING(2), .additive = true, .brightness = 1.8f, FADING(0xffe090, 255)}},
    {TOMB_CRYSTAL_BURST, OWN, TOMB_ART_STAR, .glows = true, .emitter = {.burst = 4, IN_BALL(0.5f), EVERY_WAY, .speed = {0.5f, 2}, .drag = 2, .lifetime = {0.6f, 1.4f}, .size = {0.12f, 0.3f}, TWINKLING, TUMBLING(2), .additive = true, .brightness = 2.5f, FADING(0x70a0ff, 255)}},

    {TOMB_MUZZLE_FLASH, OWN, TOMB_ART_STAR, .glows = true, .emitter = {.burst = 2, .lifetime = {0.1f, 0.1f}, .size = {0.45f, 0.7f}, TUMBLING(0), SPARKS}},
    {TOMB_MUZZLE_FLASH, ACCENT, TOMB_ART_SMOKE, .emitter = {.burst = 1, .speed = {0.3f, 0.4f}, .lifetime = {0.6f, 0.6f}, .size = {0.35f, 0.4f}, GROWING(0.2f), TUMBLING(1), SWELLING(0xc8c8c8, 110)}},

    {TOMB_EFFECT_FLAME, SPRITES, TOMB_SPRITE_FLAME, .lift = 0.15f, .glows = true, .emitter = {.rate = 7, .lifetime = {0.43f, 0.43f}, .size = {0.92f, 1}, .brightness = 1.5f, .softness = 0.1f, .colors = {KEY(0, 0xffffff, 0), KEY(0.35f, 0xffffff, 230), KEY(0.65f, 0xffffff, 230), KEY(1, 0xffffff, 0)}}},
    {TOMB_EFFECT_FLAME, OWN, TOMB_ART_TONGUE, .lift = 0.38f, .glows = true, .emitter = {.rate = 32, ON_DISC(0.8f), .spread = 0.12f, .speed = {0.3f, 0.8f}, .gravity = {0, 2, 0}, .lifetime = {0.5f, 0.85f}, .size = {0.75f, 1.15f}, .sizes = {{0, 0.8f}, {0.3f, 1}, {1, 0.45f}}, .angle = {-0.15f, 0.15f}, .additive = true, .brightness = 0.9f, FIERY}},
    {TOMB_EFFECT_FLAME, ACCENT, TOMB_ART_DOT, .lift = 0.8f, .glows = true, .emitter = {.rate = 9, .lifetime = {0.3f, 0.6f}, .size = {2.1f, 2.6f}, .additive = true, .softness = 0.6f, SWELLING(0xff7020, 26)}},
    {TOMB_EFFECT_FLAME, ACCENT, TOMB_ART_DOT, .lift = 0.6f, .glows = true, .emitter = {.rate = 9, ON_DISC(0.5f), .spread = 0.4f, .speed = {1, 2}, .lifetime = {0.6f, 1.3f}, .size = {0.02f, 0.035f}, .stretch = 0.03f, SPARKS}},
    {TOMB_EFFECT_FLAME, ACCENT, TOMB_ART_SMOKE, .lift = 1.4f, .emitter = {.rate = 4, ON_DISC(0.3f), .spread = 0.2f, .speed = {0.6f, 0.9f}, .lifetime = {1.3f, 1.8f}, .size = {0.9f, 1.3f}, GROWING(0.4f), TUMBLING(0.6f), SWELLING(0x302c28, 90)}},
    {TOMB_EFFECT_BURNING, SPRITES, TOMB_SPRITE_FLAME, .lift = -0.15f, .glows = true, .emitter = {.rate = 12, IN_BALL(0.3f), .speed = {0.2f, 0.5f}, .inherit_velocity = 0.7f, .lifetime = {0.35f, 0.45f}, .size = {0.35f, 0.5f}, .brightness = 1.5f, SWELLING(0xffffff, 255)}},
    {TOMB_EFFECT_BURNING, OWN, TOMB_ART_TONGUE, .lift = 0.12f, .glows = true, .emitter = {.rate = 22, IN_BALL(0.35f), .speed = {0.3f, 0.6f}, .gravity = {0, 2, 0}, .inherit_velocity = 0.6f, .lifetime = {0.35f, 0.55f}, .size = {0.45f, 0.75f}, .angle = {-0.2f, 0.2f}, .additive = true, FIERY}},
    {TOMB_EFFECT_BURNING, ACCENT, TOMB_ART_SMOKE, .lift = 0.4f, .emitter = {.rate = 4, .speed = {0.6f, 0.9f}, .lifetime = {0.9f, 1.3f}, .size = {0.6f, 0.9f}, GROWING(0.4f), TUMBLING(0.6f), SWELLING(0x302c28, 80)}},
};
// clang-format on

static TernEmitter emitter_of(const Layer *layer, TombSheet sheet, const TombEffectDesc *desc)
{
    TernEmitter emitter = layer->emitter;
    const uint32_t count = layer->single ? 1 : (uint32_t)tern_clamp((float)desc->count, 0, MOST_COUNT);
    emitter.burst *= count;
    emitter.rate *= (float)count;
    emitter.texture = sheet.image;
    emitter.columns = sheet.frames;
    emitter.rows = 1;
    emitter.size = (TernInterval){emitter.size.min * sheet.metres, emitter.size.max * sheet.metres};
    emitter.direction = tern_vec3(0, 1, 0);
    emitter.brightness = (emitter.brightness > 0 ? emitter.brightness : 1) * (layer->glows ? 1 : desc->light);
    emitter.lifetime = desc->lifetime > 0 ? (TernInterval){desc->lifetime, desc->lifetime} : emitter.lifetime;
    emitter.despawn = emitter.burst > 0 || emitter.duration > 0;
    emitter.age = emitter.despawn ? 0 : emitter.lifetime.max;
    return emitter;
}

void tomb_show_effect(TernWorld *world, const TombLevel *level, const TombEffectDesc *desc)
{
    const bool original = tern_resource(world, TombStyle)->original;
    bool from_level = false;
    for (const Layer *layer = layers; layer < layers + TERN_COUNT(layers) && desc->count > 0; layer++) {
        if (layer->effect != desc->effect || (from_level && (layer->role == OWN || original))) {
            continue;
        }
        const TombSheet sheet = layer->role == SPRITES ? tomb_level_sheet(world, level, layer->picture)
                                                       : tomb_own_sheet(world, (TombArt)layer->picture);
        if (sheet.frames > 0) {
            from_level |= layer->role == SPRITES;
            tern_spawn(world, (TernTransform, .position = tern_vec3_add(desc->position, tern_vec3(0, layer->lift, 0))),
                       (TernParent, .entity = desc->parent), copy(TernEmitter, emitter_of(layer, sheet, desc)));
        }
    }
}
