#include "showcase.h"

#include "../view/stage.h"
#include "../world/animation.h"
#include "facets.h"
#include "models.h"

#include <string.h>

extern const TernEmbeddedFile tomb_menu_files[];

/// Where models come from, in the order of asking.
typedef enum Source {
    FROM_LEVEL,
    FROM_TITLE,
    FROM_OWN,
    SOURCES,
} Source;

typedef struct Cabinet {
    const TombLevelData *data; ///< Null if there is none now.
    const TombTextures *textures;
    TernTexture atlas;
} Cabinet;

typedef struct TombShowroom {
    TERN_ARRAY(TombExhibit) exhibits;
    TernRect area;
    const TombLevel *title; ///< For this frame.
    uint64_t packed;        ///< The title's level whose textures these are.
    TombTextures title_textures;
    TombLevelData *own;
    TombFacets facets;
    TernTexture title_atlas, blank, target;
    TernEffect effect;
    TernBuffer buffer;
} TombShowroom;

static void destroy_room(void *value)
{
    TombShowroom *room = *(TombShowroom **)value;
    tern_array_free(&room->exhibits);
    tomb_textures_free(&room->title_textures);
    tomb_level_destroy(room->own);
    tomb_facets_free(&room->facets);
    tern_free(room);
}

TERN_RESOURCE(TombShowroomOwner, presentation, destroy(destroy_room), opaque(TombShowroom *, room));

void tomb_exhibit(TombShowcase *showcase, TernRect area, const TombExhibit *exhibit)
{
    showcase->room->area = area;
    tern_array_push(&showcase->room->exhibits, *exhibit);
}

const TombExhibit *tomb_exhibits(const TombShowcase *showcase, size_t *count)
{
    *count = showcase->room->exhibits.count;
    return showcase->room->exhibits.items;
}

void tomb_showcase_borrow(TombShowcase *showcase, const TombLevel *title)
{
    showcase->room->title = title;
}

TERN_SYSTEM(clear_showcase, write_res(TombShowcase, showcase))
{
    showcase->room->exhibits.count = 0;
    showcase->room->title = NULL;
}

static Cabinet title_cabinet(TombShowroom *room, TernGfx *gfx)
{
    if (room->packed != room->title->hash) {
        room->packed = room->title->hash;
        tomb_textures_free(&room->title_textures);
        tern_texture_destroy(gfx, room->title_atlas);
        if (!tomb_textures_pack(&room->title_textures, room->title->data)) {
            tern_log(TERN_LOG_WARNING, "%s is drawn without its textures: %s", room->title->name, tern_error());
        } else if (room->title_textures.atlas) {
            room->title_atlas = tern_texture_from_atlas(gfx, room->title_textures.atlas, "title");
        }
    }
    return (Cabinet){room->title->data, &room->title_textures, room->title_atlas};
}

static Source source_of(const Cabinet *cabinets, int32_t type)
{
    Source source = FROM_LEVEL;
    for (; source < FROM_OWN; source++) {
        const TombModel *model = cabinets[source].data ? tomb_model_of(cabinets[source].data, type) : NULL;
        if (model && model->mesh_count && type < TOMB_MODEL_LANGUAGE) {
            break;
        }
    }
    return source;
}

static bool prepare(TombShowroom *room, TernGfx *gfx, float scale)
{
    if (!tern_texture_is_valid(gfx, room->blank)) {
        const char *source = (const char *)tern_embedded_find(tomb_menu_files, "showcase.glsl")->data;
        const TernColor8 white = {255, 255, 255, 255};
        room->effect = tern_effect_create(gfx, &(TernEffectDesc){source, source, .label = "showcase"});
        room->buffer = tern_buffer_create(gfx, &(TernBufferDesc){.dynamic = true, .label = "showcase"});
        room->blank = tern_texture_create(gfx, &(TernTextureDesc){1, 1, &white, .kind = TERN_TEXTURE_ARRAY});
    }
    const int width = (int)tern_max(tern_round(room->area.width * scale), 1),
              height = (int)tern_max(tern_round(room->area.height * scale), 1);
    const TernTextureDesc old = tern_texture_desc(gfx, room->target);
    if (old.width != width || old.height != height) {
        tern_texture_destroy(gfx, room->target);
        room->target =
            tern_texture_create(gfx, &(TernTextureDesc){width, height, .render_target = true, .samples = 4,
                                                        .depth_buffer = TERN_DEPTH_BUFFER_24, .label = "showcase"});
    }
    return tern_effect_is_valid(gfx, room->effect) && tern_texture_is_valid(gfx, room->target) &&
           tern_gfx_set_target(gfx, room->target);
}

static void draw_facets(const TombShowroom *room, TernGfx *gfx, TernTexture atlas, bool square)
{
    static const TernVertexLayout layout = {
        .stride = sizeof(TombFacetCorner),
        .attributes = {{TERN_VERTEX_POSITION, TERN_VERTEX_FLOAT4, offsetof(TombFacetCorner, clip), 0},
                       {TERN_VERTEX_NORMAL, TERN_VERTEX_FLOAT3, offsetof(TombFacetCorner, normal), 0},
                       {TERN_VERTEX_UV, TERN_VERTEX_FLOAT3, offsetof(TombFacetCorner, texel), 0},
                       {TERN_VERTEX_CUSTOM, TERN_VERTEX_FLOAT2, offsetof(TombFacetCorner, glow), 0},
                       {TERN_VERTEX_COLOR, TERN_VERTEX_UBYTE4_NORM, offsetof(TombFacetCorner, color), 0}}};
    const size_t count = room->facets.corners.count;
    void *mapped = count ? tern_buffer_map(gfx, room->buffer, 0, count * layout.stride, TERN_MAP_DISCARD) : NULL;
    if (!mapped) {
        return;
    }
    memcpy(mapped, room->facets.corners.items, count * layout.stride);
    tern_buffer_unmap(gfx, room->buffer);
    tern_effect_set_texture(gfx, room->effect, "atlas", atlas,
                            &(TernSamplerState){.mag_filter = square ? TERN_TEXTURE_FILTER_NEAREST : 0});
    tern_gfx_draw(gfx, &(TernDraw){.effect = room->effect,
                                   .streams = {{.buffer = room->buffer, .layout = &layout}},
                                   .count = (uint32_t)count});
}

static void draw_source(TombShowroom *room, TernGfx *gfx, const Cabinet *cabinets, Source source, bool square)
{
    const Cabinet *cabinet = &cabinets[source];
    const bool textured = cabinet->textures && cabinet->textures->atlas && tern_texture_is_valid(gfx, cabinet->atlas);
    room->facets.corners.count = 0;
    for (size_t i = 0; i < room->exhibits.count; i++) {
        const TombExhibit *exhibit = &room->exhibits.items[i];
        if (source_of(cabinets, exhibit->model) != source) {
            continue;
        }
        room->own = room->own || source != FROM_OWN ? room->own : tomb_menu_models_create();
        const TombLevelData *data = source == FROM_OWN ? room->own : cabinet->data;
        const TombModel *model = tomb_model_of(data, exhibit->model);
        if (model) {
            tomb_facets_add(&room->facets, data, model, textured ? cabinet->textures : NULL, exhibit, room->area);
        }
    }
    draw_facets(room, gfx, textured ? cabinet->atlas : room->blank, square);
}

TERN_SYSTEM(draw_showcase, TOMB_READS(world), write_optional_res(TernCanvas, canvas), write_res(TernHud, hud),
            write_res(TombShowcase, showcase))
{
    TombShowroom *room = showcase->room;
    if (!canvas || !room->exhibits.count || !prepare(room, canvas->gfx, hud->scale)) {
        return;
    }
    const TombSet *set = tern_resource(world, TombStage)->set;
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    Cabinet cabinets[SOURCES] = {0};
    if (tomb && tomb->level->hash == set->level) {
        cabinets[FROM_LEVEL] = (Cabinet){tomb->data, &set->textures, set->atlas};
    }
    if (room->title) {
        cabinets[FROM_TITLE] = title_cabinet(room, canvas->gfx);
    }
    tern_gfx_clear(canvas->gfx, (TernColor){0});
    for (Source source = FROM_LEVEL; source < SOURCES; source++) {
        draw_source(room, canvas->gfx, cabinets, source, tern_resource(world, TombStyle)->original);
    }
    tern_gfx_set_target(canvas->gfx, (TernTexture){0});
    const int layer = tern_hud_set_layer(hud, TOMB_LAYER_MODELS);
    tern_hud_draw_texture(hud, room->area, room->target, NULL);
    tern_hud_set_layer(hud, layer);
}

bool tomb_showcase_setup(TernApp *app)
{
    TombShowroom *room = TERN_NEW(TombShowroom);
    tern_set_resource(tern_app_world(app), (TombShowroomOwner, .room = room));
    tern_set_resource(tern_app_world(app), (TombShowcase, .room = room));
    return tern_add_system(app, clear_showcase, .stage = TERN_FRAME_INPUT) &&
           tern_add_system(app, draw_showcase, .sets = {TERN_OVERLAY});
}
