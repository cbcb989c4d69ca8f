// From the scene's cameras to the views that are drawn.
#include "core.h"

enum {
    MAX_TEXTURE_SIDE = 8192
};

static TernVec4 axis(const TernAffine *to_world, int column)
{
    return tern_vec4(to_world->m[0][column], to_world->m[1][column], to_world->m[2][column], 0);
}

// The near and far distances that a projection ended up with.
static TernVec2 depth_range(const TernCamera *camera)
{
    const float z_near = camera->orthographic_height > 0 || camera->z_near > 0 ? camera->z_near : 0.001f;
    const float z_far = camera->z_far > z_near ? camera->z_far : z_near + tern_max(tern_abs(z_near), 1);
    return tern_vec2(z_near, tern_min(z_far, 1e30f));
}

static void aim(View *view, TernCameraView seen, float seconds)
{
    const bool flat = view->camera.orthographic_height > 0, infinite = view->camera.infinite_depth && !flat;
    const float(*m)[4] = (const float(*)[4])seen.to_world.m;
    const TernMat4 to_camera = {
        {m[0][0], m[0][1], m[0][2], 0, m[1][0], m[1][1], m[1][2], 0, m[2][0], m[2][1], m[2][2], 0, 0, 0, 0, 1}};
    const TernVec3 eye = tern_affine_position(&seen.to_world);
    const TernVec2 range = depth_range(&view->camera);
    ViewBlock *block = &view->block;
    view->seen = seen;
    block->to_clip = tern_mat4_mul(&seen.projection, &to_camera);
    block->right = axis(&seen.to_world, 0);
    block->up = axis(&seen.to_world, 1);
    block->back = axis(&seen.to_world, 2);
    block->back.w = flat ? 1 : 0;
    block->eye = tern_vec4(eye.x, eye.y, eye.z, seconds);
    block->lens = tern_vec4(1 / seen.projection.m[0], 1 / seen.projection.m[5], range.x, infinite ? 1e30f : range.y);
    block->exposure.x = tern_max(view->camera.exposure, 0);
    view->cull = (CullView){tern_frustum_from_matrix(&block->to_clip), eye};
    // The matrix gives the far plane as the difference of two rows that are all but equal.
    view->cull.frustum.planes[FAR_PLANE] = tern_vec4(m[0][2], m[1][2], m[2][2], block->lens.w);
    view->in_front = infinite ? TERN_COMPARE_GREATER_EQUAL : TERN_COMPARE_LESS_EQUAL;
    view->far_depth = infinite ? 0 : 1;
    if (infinite) {
        // A clip z of the near distance cuts off what is nearer and nothing else. Fragments write their own depth.
        seen.projection.m[10] = 0;
        seen.projection.m[14] = range.x;
        block->to_clip = tern_mat4_mul(&seen.projection, &to_camera);
        view->uses |= VIEW_INFINITE_DEPTH;
    }
}

static int edge(float share, float size)
{
    return (int)tern_round(share > 0 ? tern_min(share, 1) * size : 0);
}

static void shrink(View *view, int max_pixels)
{
    const float share = (float)max_pixels / ((float)view->width * (float)view->height);
    view->shrunk = share > 0 && share < 1;
    if (view->shrunk) {
        view->width = TERN_MAX((int)((float)view->width * tern_sqrt(share)), 1);
        view->height = TERN_MAX((int)((float)view->height * tern_sqrt(share)), 1);
    }
}

// Returns the picture's width over its height, or 0 if it has no pixels.
static float frame_view(Renderer *renderer, View *view)
{
    TernCamera *camera = &view->camera;
    TernPresentation whole = tern_gfx_presentation(renderer->gfx);
    if (camera->texture.id) {
        camera->texture_width = TERN_MIN(TERN_MAX(camera->texture_width, 1), MAX_TEXTURE_SIDE);
        camera->texture_height = TERN_MIN(TERN_MAX(camera->texture_height, 1), MAX_TEXTURE_SIDE);
        view->output = tern_textures_for_camera(renderer, camera);
        whole.area = (TernRect){0, 0, (float)camera->texture_width, (float)camera->texture_height};
        whole.scale = tern_vec2(1, 1);
    }
    const TernViewport port = camera->viewport;
    const int left = edge(port.x, whole.area.width), top = edge(port.y, whole.area.height);
    view->width = edge(port.x + port.width, whole.area.width) - left;
    view->height = edge(port.y + port.height, whole.area.height) - top;
    if (view->width <= 0 || view->height <= 0 || (camera->texture.id && !view->output.generation)) {
        return 0;
    }
    view->area = (TernRect){(float)left / whole.scale.x, (float)top / whole.scale.y, (float)view->width / whole.scale.x,
                            (float)view->height / whole.scale.y};
    shrink(view, camera->texture.id ? 0 : renderer->quality.max_pixels);
    view->uses |= renderer->quality.preset == TERN_QUALITY_LOW ? VIEW_LOW_QUALITY : 0;
    view->block.size = tern_vec4((float)view->width, (float)view->height, 0, 0);
    const bool needs_target =
        camera->texture.id || view->shrunk || (camera->infinite_depth && !(camera->orthographic_height > 0));
    if (!renderer->quality.hdr && !needs_target && !tern_post_needs_target(renderer, view)) {
        view->uses |= VIEW_DIRECT;
        view->block.size.z = whole.area.x + (float)left;
        view->block.size.w = whole.area.y + (float)top;
    }
    return view->area.width / view->area.height;
}

// Of two with one order, the first that the query finds ends up on top.
static bool draws_before(const TernCamera *a, const TernCamera *b)
{
    return (a->texture.id != 0) != (b->texture.id != 0) ? a->texture.id != 0 : a->order <= b->order;
}

static void insert_view(Renderer *renderer, const View *view)
{
    size_t at = renderer->views.count;
    tern_array_push(&renderer->views, *view);
    for (View *views = renderer->views.items; at > 0 && draws_before(&view->camera, &views[at - 1].camera); at--) {
        views[at] = views[at - 1];
    }
    renderer->views.items[at] = *view;
}

static bool covers(const View *over, const View *under)
{
    const TernRect a = over->area, b = under->area;
    return !over->camera.overlay && over->camera.texture.id == under->camera.texture.id && a.x <= b.x && a.y <= b.y &&
           a.x + a.width >= b.x + b.width && a.y + a.height >= b.y + b.height;
}

static void drop_covered(Renderer *renderer)
{
    View *views = renderer->views.items;
    size_t kept = 0;
    for (size_t i = 0; i < renderer->views.count; i++) {
        bool covered = false;
        for (size_t later = i + 1; later < renderer->views.count; later++) {
            covered |= covers(&views[later], &views[i]);
        }
        if (!covered) {
            views[kept++] = views[i];
        }
    }
    renderer->views.count = kept;
}

static void warn_of_degrees(Renderer *renderer, const TernCamera *camera)
{
    if (!(camera->orthographic_height > 0) && camera->fov_y > TERN_PI && !renderer->warned_of_degrees) {
        renderer->warned_of_degrees = true;
        tern_log(TERN_LOG_WARNING,
                 "TernCamera.fov_y is in radians, and %g is more than half a turn: write TERN_DEGREES(%g)",
                 (double)camera->fov_y, (double)camera->fov_y);
    }
}

// A texture has one size: that which its first camera gives, hidden or not.
static void take_texture_size(const Renderer *renderer, TernCamera *camera)
{
    const TernCamera *first = NULL;
    for (size_t i = 0; camera->texture.id && i < renderer->texture_cameras.count; i++) {
        const TernCamera *other = &renderer->texture_cameras.items[i];
        first = other->texture.id == camera->texture.id && (!first || draws_before(other, first)) ? other : first;
    }
    if (first) {
        camera->texture_width = first->texture_width;
        camera->texture_height = first->texture_height;
    }
}

bool tern_views_choose(Renderer *renderer, TernQuery *cameras, const TernDrawn *drawn, float seconds)
{
    bool any = false;
    renderer->views.count = renderer->texture_cameras.count = 0;
    tern_each (Cameras, row, cameras) {
        if (row.camera->texture.id) {
            tern_array_push(&renderer->texture_cameras, *row.camera);
        }
    }
    tern_each (Cameras, row, cameras) {
        const TernAffine *shown = NULL;
        View view = {.entity = row.id, .camera = *row.camera};
        take_texture_size(renderer, &view.camera);
        // A hidden camera keeps its texture too.
        const float aspect = frame_view(renderer, &view);
        if (!tern_drawn_transforms(drawn, &row.id, 1, &shown)) {
            continue;
        }
        any |= row.camera->texture.id == 0;
        if (aspect > 0) {
            warn_of_degrees(renderer, row.camera);
            aim(&view, tern_drawn_view(drawn, row.id, row.camera, aspect), seconds);
            insert_view(renderer, &view);
        }
    }
    View spare = {.camera = TERN_VALUE(TernCamera, .look_at = {0, 0, 0})};
    const float aspect = any ? 0 : frame_view(renderer, &spare);
    if (aspect > 0) {
        const TernAffine transform = tern_transform_matrix(&TERN_VALUE(TernTransform, .position = {0, 2, 6}));
        aim(&spare, tern_camera_view(&spare.camera, &transform, aspect), seconds);
        insert_view(renderer, &spare);
    }
    drop_covered(renderer);
    return any;
}
