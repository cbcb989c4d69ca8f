// Lightning bolts and embers. The rules say where they are, so each kind is a mesh that is made again in every frame.
#include "../things/sights.h"
#include "../view/stage.h"
#include "parts.h"
#include "sheets.h"

enum {
    BOLT_POINTS = 33, // One more than a power of two.
    FORKS = 4,
    MOST_BOLTS = 16,
    MOST_QUADS = 2048,
};

typedef struct Batch {
    TernVec3 eye;
    TernMeshBuilder mesh;
} Batch;

static void destroy_batch(void *value)
{
    Batch *batch = *(Batch **)value;
    tern_mesh_builder_free(&batch->mesh);
    tern_free(batch);
}

TERN_RESOURCE(TombStreaks, presentation, destroy(destroy_batch), opaque(Batch *, batch), (TernEntity, lights),
              (TernEntity, sprites));

// One end of a quad: its middle, the way from there to a side, and its place along the picture.
typedef struct End {
    TernVec3 at, side;
    float v;
} End;

static void add_quad(Batch *batch, End from, End to, TernInterval u, TernColor color)
{
    TernMeshBuilder *mesh = &batch->mesh;
    const uint32_t first = (uint32_t)mesh->positions.count;
    if (first >= 4 * MOST_QUADS) {
        return;
    }
    mesh->color = color;
    for (int corner = 0; corner < 4; corner++) {
        const End end = corner & 2 ? to : from;
        mesh->uv[0] = tern_vec2(corner & 1 ? u.max : u.min, end.v);
        tern_mesh_builder_vertex(mesh, tern_vec3_add_scaled(end.at, end.side, corner & 1 ? 1 : -1), tern_vec3(0, 1, 0));
    }
    tern_mesh_builder_triangle(mesh, first, first + 1, first + 2);
    tern_mesh_builder_triangle(mesh, first + 2, first + 1, first + 3);
}

static TernVec3 side_of(const Batch *batch, TernVec3 at, TernVec3 way, float half_width)
{
    const TernVec3 side = tern_vec3_cross(way, tern_vec3_sub(batch->eye, at));
    return tern_vec3_scale(side, half_width / tern_max(tern_vec3_length(side), 1e-6f));
}

// A square that faces the eye, drawn out over `trail` behind it.
static void add_spot(Batch *batch, TernVec3 at, TernVec3 trail, float half_width, TernInterval u, TernColor color)
{
    const TernVec3 way = tern_vec3_length(trail) > 1e-4f ? trail : tern_vec3(0, 1, 0);
    const TernVec3 side = side_of(batch, at, way, half_width), back = side_of(batch, at, side, half_width);
    add_quad(batch, (End){tern_vec3_sub(at, back), side, 0},
             (End){tern_vec3_add(tern_vec3_sub(at, trail), back), side, 1}, u, color);
}

static void add_ribbon(Batch *batch, const TernVec3 *points, float half_width, bool tapers, TernColor color)
{
    End last = {0};
    for (int i = 0; i < BOLT_POINTS; i++) {
        const TernVec3 way = tern_vec3_sub(points[TERN_MIN(i + 2, BOLT_POINTS - 1)], points[TERN_MAX(i - 2, 0)]);
        const float share = tapers ? 1 - (float)i / BOLT_POINTS : 1;
        const End end = {points[i], side_of(batch, points[i], way, half_width * share), 0.5f};
        if (i > 0) {
            add_quad(batch, last, end, (TernInterval){0, 1}, color);
        }
        last = end;
    }
}

// Each point strays from the middle of two that are further apart.
static void crook(TernVec3 *points, TernVec3 from, TernVec3 to, TernRandom *random)
{
    points[0] = from;
    points[BOLT_POINTS - 1] = to;
    float stray = 0.14f * tern_vec3_distance(from, to);
    for (int step = BOLT_POINTS / 2; step > 0; step /= 2) {
        for (int i = step; i < BOLT_POINTS; i += 2 * step) {
            points[i] = tern_vec3_add(tern_vec3_lerp(points[i - step], points[i + step], 0.5f),
                                      tern_vec3_scale(tern_random_in_sphere(random), stray));
        }
        stray *= 0.62f;
    }
}

static void add_bolt(Batch *batch, TernVec3 from, TernVec3 to, TernRandom random)
{
    const TernColor core = {0.9f, 0.95f, 1, 1}, halo = {0.2f, 0.35f, 1, tern_random_range(&random, 0.25f, 0.5f)};
    TernVec3 trunk[BOLT_POINTS], fork[BOLT_POINTS];
    crook(trunk, from, to, &random);
    add_ribbon(batch, trunk, 0.3f, false, halo);
    add_ribbon(batch, trunk, 0.06f, false, core);
    for (int i = 0; i < FORKS; i++) {
        const TernVec3 root = trunk[2 + tern_random_below(&random, BOLT_POINTS * 2 / 3)];
        const TernVec3 aside = tern_vec3_scale(tern_random_in_sphere(&random), 0.35f * tern_vec3_distance(from, to));
        crook(fork, root, tern_vec3_add(tern_vec3_lerp(root, to, 0.5f), aside), &random);
        add_ribbon(batch, fork, 0.04f, true, (TernColor){0.55f, 0.7f, 1, 0.9f});
    }
    // Each end glows, from a little nearer to the eye so that the floor does not cut it.
    for (int i = 0; i < 4; i++) {
        const TernVec3 at = tern_vec3_lerp(i & 1 ? to : from, batch->eye, 0.25f);
        add_spot(batch, at, tern_vec3(0, 0, 0), i & 2 ? 0.18f : 0.6f, (TernInterval){0, 1}, i & 2 ? core : halo);
    }
}

static void add_bolts(Batch *batch, const Tomb *tomb, const TombStage *stage)
{
    const TernRandom moment = {.key = (uint32_t)tomb->state->time.value / 2};
    for (int32_t i = 0, bolts = 0; i < tomb_item_count(tomb) && bolts < MOST_BOLTS; i++) {
        const TombItem *item = tomb_item(tomb, i);
        TombLength3 from, to;
        if (item && tomb_bolt_of(tomb, item, &from, &to) && tomb_slot_is_seen(&stage->set->seen, item->room)) {
            add_bolt(batch, tomb_metres_of(from), tomb_metres_of(to), tern_random_fork(&moment, (uint64_t)i));
            bolts++;
        }
    }
}

// With the sheet's frames if it has any, and otherwise as glowing dots.
static void add_embers(Batch *batch, const Tomb *tomb, const TombStage *stage, TombSheet sheet)
{
    const TombEmber *embers = tern_list_items(tomb->world, &tomb->state->embers);
    for (size_t i = 0; i < tern_list_count(&tomb->state->embers); i++) {
        if (!tomb_slot_is_seen(&stage->set->seen, embers[i].room)) {
            continue;
        }
        const TernVec3 step = tomb_metres_of(embers[i].step);
        const TernVec3 at =
            tern_vec3_add(tomb_metres_of(embers[i].position), tern_vec3_scale(step, stage->progress - 1));
        if (sheet.frames > 0) {
            const float frame = (float)((uint32_t)embers[i].step.x.value % (uint32_t)sheet.frames),
                        width = 1 / (float)sheet.frames;
            add_spot(batch, at, tern_vec3(0, 0, 0), sheet.metres / 2,
                     (TernInterval){frame * width, (frame + 1) * width}, (TernColor){1, 1, 1, 1});
        } else {
            add_spot(batch, at, step, 0.1f, (TernInterval){0, 1}, (TernColor){1, 0.12f, 0.01f, 0.6f});
            add_spot(batch, at, tern_vec3_scale(step, 0.5f), 0.042f, (TernInterval){0, 1},
                     (TernColor){1, 0.7f, 0.2f, 1});
        }
    }
}

// Empties the batch into an entity, which it makes when there is first something to draw.
static void show(TernWorld *world, Batch *batch, TernEntity *entity, TernAsset picture, TernBlending blending)
{
    const TernMeshData mesh = tern_mesh_builder_data(&batch->mesh);
    if (mesh.vertex_count > 0 && tern_entity_is_null(*entity)) {
        const char *name = blending == TERN_BLENDING_ADDITIVE ? "tomb streaks" : "tomb embers";
        const TernAsset asset = tern_asset_from_mesh(world, &(TernMeshAssetDesc){.name = name, .mesh = &mesh});
        *entity = tern_spawn(
            world, (TernModel, .asset = asset), (TernMaterial, .color_map = picture, .transparent = true), (TernHidden),
            (TernRenderState, .shading = TERN_SHADING_UNLIT, .blending = blending, .two_sided = TERN_ON));
    } else if (mesh.vertex_count > 0) {
        tern_asset_set_geometry(world, tern_get(world, *entity, TernModel)->asset, &mesh);
    }
    if (!tern_entity_is_null(*entity)) {
        tern_entity_enable(world, *entity, TERN_TYPE(TernHidden), mesh.vertex_count == 0);
    }
    tern_mesh_builder_clear(&batch->mesh);
}

TERN_SYSTEM(draw_streaks, write_world(world))
{
    const TombStage *stage = tern_resource(world, TombStage);
    TombStreaks *streaks = tern_edit_resource(world, TombStreaks);
    Batch *batch = streaks->batch;
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    TombSheet sheet = {0};
    batch->eye = stage->eye;
    if (tomb && tomb->level->hash == stage->set->level) {
        sheet = tomb_level_sheet(world, tomb->level, TOMB_SPRITE_EMBER);
        add_embers(batch, tomb, stage, sheet);
        if (sheet.frames > 0) {
            show(world, batch, &streaks->sprites, sheet.image, TERN_BLENDING_ALPHA);
        }
        add_bolts(batch, tomb, stage);
    }
    show(world, batch, &streaks->lights, tomb_own_sheet(world, TOMB_ART_DOT).image, TERN_BLENDING_ADDITIVE);
    if (sheet.frames == 0) {
        show(world, batch, &streaks->sprites, sheet.image, TERN_BLENDING_ALPHA);
    }
}

bool tomb_streaks_setup(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TombStreaks, .batch = TERN_NEW(Batch)));
    return tern_add_system(app, draw_streaks, .stage = TERN_FRAME_UPDATE, .after = {TOMB_PLACE_FIGURES});
}
