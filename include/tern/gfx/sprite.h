/// The sprite batch. Positions are in the viewport's units from its top left, with y down.
#ifndef TERN_GFX_SPRITE_H
#define TERN_GFX_SPRITE_H

#include <tern/gfx/effect.h>

/// The tint that changes nothing.
#define TERN_NO_TINT (TERN_LITERAL(TernColor8){255, 255, 255, 255})

/// Sprites that compare equal keep the order of their calls.
typedef enum TernSpriteSort {
    TERN_SPRITE_SORT_DEFERRED,      ///< In call order at the end; neighbours with one texture share a draw.
    TERN_SPRITE_SORT_IMMEDIATE,     ///< Each at once, so that uniforms can change between them.
    TERN_SPRITE_SORT_TEXTURE,       ///< Grouped by texture.
    TERN_SPRITE_SORT_BACK_TO_FRONT, ///< Largest depth first.
    TERN_SPRITE_SORT_FRONT_TO_BACK, ///< Smallest depth first.
} TernSpriteSort;

typedef struct TernSpritesDesc {
    TernSpriteSort sort;
    TernSamplerState sampler;
    const TernDrawState *state; ///< Default: premultiplied blending, no depth test, no culling.
    const TernMat4 *transform;  ///< A camera, applied to x and y last. It never changes a sprite's depth.
    TernEffect effect;          ///< From tern_sprite_effect_create.
} TernSpritesDesc;

enum {
    TERN_FLIP_X = 1,
    TERN_FLIP_Y = 2,
};

/// A textured rectangle. Start from tern_sprite, or use tern_sprites_draw_with, for the defaults.
typedef struct TernSprite {
    TernTexture texture; ///< Required.
    TernVec2 position;   ///< Where the origin lands.
    TernRect source;     ///< In texels; zero is the whole texture. Its neighbours in an atlas do not bleed in.
    TernVec2 size;       ///< Before scaling. A negative side is the source's, which is the default.
    TernVec2 scale;      ///< Default 1.
    TernVec2 origin;     ///< In texels from the source's top left.
    float rotation;      ///< Radians about the origin, clockwise.
    float depth;         ///< From 0 in front to 1 behind.
    TernColor8 tint;     ///< Multiplies the texels. Default white.
    uint32_t flip;       ///< TERN_FLIP_ bits, which mirror the picture and leave the quad in place.
} TernSprite;

// What tern_sprites_draw stores.
typedef struct TernPpSprite {
    float x, y;
    TernColor8 tint;
} TernPpSprite;

/// The start of a batch, declared so that tern_sprites_draw can be inlined. Its fields are the engine's.
typedef struct TernSprites {
    TernPpSprite *next, *end;
    uint64_t texture;
} TernSprites;

/// Destroy it before its device.
TERN_API TernSprites *tern_sprites_create(TernGfx *gfx);
/// Accepts null.
TERN_API void tern_sprites_destroy(TernSprites *sprites);

/// Starts a batch; null takes every default.
TERN_API void tern_sprites_begin(TernSprites *sprites, const TernSpritesDesc *desc);
/// Draws the batch to the current target. Returns false if any sprite was refused; the others are drawn.
TERN_API bool tern_sprites_end(TernSprites *sprites);

/// What the calls below use. `sprite` is taken as it is, with no defaults.
TERN_API void tern_sprites_push(TernSprites *sprites, const TernSprite *sprite);
TERN_API void tern_pp_push_sprite(TernSprites *sprites, TernTexture texture, float x, float y, TernColor8 tint);

/// Draws a whole texture, a unit per texel, with its top left at x, y.
TERN_INLINE void tern_sprites_draw(TernSprites *sprites, TernTexture texture, float x, float y, TernColor8 tint)
{
    TernPpSprite *next = sprites->next;
    if (TERN_LIKELY(next != sprites->end && sprites->texture == ((uint64_t)texture.generation << 32 | texture.index))) {
        next->x = x;
        next->y = y;
        next->tint = tint;
        sprites->next = next + 1;
    } else {
        tern_pp_push_sprite(sprites, texture, x, y, tint);
    }
}

/// Fills a rectangle with a colour.
TERN_API void tern_sprites_fill(TernSprites *sprites, TernRect rect, TernColor8 color);

/// A sprite with every default, to change and push.
TERN_API TernSprite tern_sprite(TernTexture texture);

#ifndef __cplusplus
// Fields that the caller names replace the defaults before them, so an explicit zero is kept.
#ifdef __clang__
#pragma clang diagnostic ignored "-Winitializer-overrides"
#else
#pragma GCC diagnostic ignored "-Woverride-init"
#endif
/// Draws a sprite from named fields: `tern_sprites_draw_with(sprites, .texture = ship, .rotation = angle)`.
#define tern_sprites_draw_with(sprites, ...) \
    tern_sprites_push((sprites),             \
                      &(TernSprite){.size = {-1, -1}, .scale = {1, 1}, .tint = {255, 255, 255, 255}, __VA_ARGS__})
#endif

/// An effect for a batch; a null `desc->vertex` takes the batch's own. The fragment shader may declare
/// `in vec2 v_uv`, `in vec4 v_color`, `flat in vec4 v_uv_bounds` and `uniform sampler2D sprite_texture`.
TERN_API TernEffect tern_sprite_effect_create(TernGfx *gfx, const TernEffectDesc *desc);

#endif
