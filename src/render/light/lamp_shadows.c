// Draws the shadow maps of point and spot lights: one for a narrow cone, and otherwise six.
#include "lights.h"

enum {
    MARGIN_TEXELS = 5, // For the filter and the offset along the normal.
    DEPTH_RATIO = 512, // Of the range to the near distance; DEPTH_SCALE in shadows.glsl follows from it.
};

static int face_count(const Lamp *lamp)
{
    return tern_vec3_dot(lamp->direction, lamp->direction) > 0 && lamp->outer_cosine > 0.55f ? 1 : 6;
}

static void face_axes(const Lamp *lamp, int face, TernVec3 *right, TernVec3 *forward)
{
    static const TernVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (face_count(lamp) == 1) {
        *forward = lamp->direction;
        *right = tern_vec3_normalize(tern_vec3_cross(*forward, axes[tern_abs(forward->y) < 0.999f ? 1 : 2]));
    } else {
        *forward = tern_vec3_scale(axes[face / 2], face % 2 ? -1 : 1);
        *right = axes[(face / 2 + 1) % 3];
    }
}

static TernMat4 face_to_clip(const LampTexels *texels, TernVec3 right, TernVec3 forward)
{
    const float focal = texels->right.w, near = texels->forward.w;
    const float depth_scale = (float)DEPTH_RATIO / (DEPTH_RATIO - 1);
    const TernVec3 rows[4] = {tern_vec3_scale(right, focal), tern_vec3_scale(tern_vec3_cross(right, forward), focal),
                              tern_vec3_scale(forward, 2 * depth_scale - 1), forward};
    TernMat4 to_clip;
    for (int row = 0; row < 4; row++) {
        to_clip.m[row] = rows[row].x;
        to_clip.m[4 + row] = rows[row].y;
        to_clip.m[8 + row] = rows[row].z;
        to_clip.m[12 + row] = -tern_vec3_dot(rows[row], unpadded(texels->place));
    }
    to_clip.m[14] -= 2 * depth_scale * near;
    return to_clip;
}

// Whether the pyramid of one of a lamp's six maps may reach into the view.
static bool face_shows(const View *view, TernVec3 place, TernVec3 right, TernVec3 forward, float range)
{
    const TernVec3 down = tern_vec3_cross(forward, right);
    for (size_t i = 0; i < TERN_COUNT(view->cull.frustum.planes); i++) {
        const TernVec3 normal = unpadded(view->cull.frustum.planes[i]);
        const float farthest = tern_vec3_dot(normal, forward) + tern_abs(tern_vec3_dot(normal, right)) +
                               tern_abs(tern_vec3_dot(normal, down));
        if (tern_vec3_dot(normal, place) + view->cull.frustum.planes[i].w + range * tern_max(farthest, 0) < 0) {
            return false;
        }
    }
    return true;
}

static void draw_lamp(Renderer *renderer, const View *view, const Lamp *lamp, LampTexels *texels, TernTarget first)
{
    const int faces = face_count(lamp), side = tern_texture_desc(renderer->gfx, first.texture).width;
    const float cosine = tern_min(lamp->outer_cosine, 0.9999f);
    const float focal = faces == 1 ? cosine / tern_sqrt(1 - cosine * cosine) : 1;
    texels->light.w = (float)first.layer;
    texels->right.w = focal * (float)(side - 2 * MARGIN_TEXELS) / (float)side;
    texels->forward.w = lamp->range / DEPTH_RATIO;
    for (int face = 0; face < faces; face++) {
        TernVec3 right, forward;
        face_axes(lamp, face, &right, &forward);
        if (faces == 1) {
            texels->right = padded(right, texels->right.w);
            texels->forward = padded(forward, texels->forward.w);
        } else if (!face_shows(view, unpadded(texels->place), right, forward, lamp->range)) {
            continue;
        }
        const Casters casters = {.to_clip = face_to_clip(texels, right, forward),
                                 .depth_bias = 4,
                                 .slope_depth_bias = 1,
                                 .except = lamp->entity};
        if (tern_gfx_set_targets(renderer->gfx, &(TernTargets){.depth = {first.texture, first.layer + face, 0}})) {
            tern_gfx_clear_parts(renderer->gfx, &(TernClear){.parts = TERN_CLEAR_DEPTH, .depth = 1});
            tern_surfaces_draw_casters(renderer, view, &casters);
        }
    }
}

void tern_lamp_shadows_draw(Renderer *renderer, View *view, LightBlock *block, size_t count)
{
    Lamps *lamps = &renderer->lights->lamps;
    // Counted over the whole scene, so that the maps are not made again as lamps pass in and out of view.
    int layers = 0;
    for (size_t i = 0; i < lamps->list.count; i++) {
        layers += lamps->list.items[i].shadows ? face_count(&lamps->list.items[i]) : 0;
    }
    const int side = renderer->quality.preset == TERN_QUALITY_LOW ? 256 : 512;
    const TernTextureDesc desc = {.width = side,
                                  .height = side,
                                  .format = TERN_FORMAT_DEPTH24,
                                  .kind = TERN_TEXTURE_ARRAY,
                                  .layers = TERN_MIN(layers, 6 * MAX_SHADOWED_LAMPS),
                                  .label = "lamp shadows"};
    TernTarget target = {.texture = tern_scratch_target(renderer, &desc)};
    if (!target.texture.generation) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const Lamp *lamp = lamps->seen.items[i].lamp;
        draw_lamp(renderer, view, lamp, &lamps->texels.items[i], target);
        target.layer += face_count(lamp);
    }
    block->grid.w = (float)count;
    block->slicing.w = 1 / (float)side;
    view->inputs[INPUT_LAMP_SHADOWS] = (Input){.texture = target.texture};
    view->uses |= VIEW_LAMP_SHADOWS;
}
