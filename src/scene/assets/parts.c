// The parts of a model that "file.glb#Name" gives. Each points into the whole.
#include "store.h"

// The number after `prefix`, or -1.
static int64_t numbered(const char *part, const char *prefix)
{
    const size_t skip = strlen(prefix);
    if (strncmp(part, prefix, skip) != 0 || !part[skip] || strlen(part + skip) > 9) {
        return -1;
    }
    int64_t number = 0;
    for (const char *digit = part + skip; *digit; digit++) {
        if (*digit < '0' || *digit > '9') {
            return -1;
        }
        number = number * 10 + (*digit - '0');
    }
    return number;
}

static int64_t find_node(const TernModelData *model, const char *part)
{
    for (uint32_t i = 0; part[0] && i < model->node_count; i++) {
        if (strcmp(model->nodes[i].name, part) == 0) {
            return i;
        }
    }
    const int64_t number = numbered(part, "/nodes/");
    return number < model->node_count ? number : -1;
}

static int64_t find_scene(const TernModelData *model, const char *part)
{
    for (uint32_t i = 0; part[0] && i < model->scene_count; i++) {
        if (strcmp(model->scenes[i].name, part) == 0) {
            return i;
        }
    }
    const int64_t number = numbered(part, "/scenes/");
    return number < model->scene_count ? number : -1;
}

static void keep_only(TernArena *arena, TernModelData *model, uint32_t index)
{
    TernNodeData *node = tern_arena_copy(arena, &model->nodes[index], sizeof *node);
    model->weights = node->weight_count ? model->weights + node->first_weight : NULL;
    model->weight_count = node->weight_count;
    *node = (TernNodeData){
        .name = node->name,
        .extras = node->extras,
        .parent = -1,
        .transform = tern_node_data_default().transform,
        .group = node->group,
        .skin = -1,
        .camera = -1,
        .light = -1,
        .weight_count = node->weight_count,
    };
    model->nodes = node;
    model->node_order = TERN_ARENA_NEW(arena, uint32_t, 1);
    model->node_count = 1;
    model->skin_count = model->clip_count = 0;
}

// A skinned mesh has no space of its own, and needs its joints.
static void show_only(TernArena *arena, TernModelData *model, uint32_t index)
{
    model->nodes = tern_arena_copy(arena, model->nodes, model->node_count * sizeof *model->nodes);
    for (uint32_t i = 0; i < model->node_count; i++) {
        model->nodes[i].group = i == index ? model->nodes[i].group : -1;
        model->nodes[i].camera = model->nodes[i].light = -1;
    }
}

static void narrow_to_node(TernArena *arena, TernModelData *model, uint32_t index)
{
    uint32_t root = 0;
    if (model->nodes[index].skin < 0) {
        keep_only(arena, model, index);
    } else {
        show_only(arena, model, index);
        for (root = index; model->nodes[root].parent >= 0;) {
            root = (uint32_t)model->nodes[root].parent;
        }
    }
    const TernSceneData scene = {.name = "", .root_count = 1, .roots = tern_arena_copy(arena, &root, sizeof root)};
    model->scenes = tern_arena_copy(arena, &scene, sizeof scene);
    model->scene_count = 1;
    model->default_scene = 0;
}

static void complain(Content *content, const TernModelData *model)
{
    TernText text = {0};
    tern_text_append(&text, "%s: the model has no such node or scene", content->owner->name);
    for (uint32_t i = 0, listed = 0; i < model->node_count && listed <= 20; i++) {
        if (model->nodes[i].name[0]) {
            tern_text_append(&text, "%s%.60s", listed ? ", " : "; its nodes are ",
                             listed < 20 ? model->nodes[i].name : "and more");
            listed++;
        }
    }
    content->error = tern_arena_text(&content->arena, text.items);
    tern_array_free(&text);
}

Content *tern_part_create(Asset *part, Content *whole)
{
    Content *content = TERN_NEW(Content);
    content->owner = part;
    if (!whole || !whole->data) {
        content->error = tern_arena_text(&content->arena, whole ? whole->error : "only a model has parts");
        return content;
    }
    TernModelData *model = tern_arena_copy(&content->arena, whole->data, sizeof *model);
    const int64_t node = find_node(model, part->part), scene = find_scene(model, part->part);
    if (node < 0 && scene < 0) {
        complain(content, model);
        return content;
    }
    if (node >= 0) {
        narrow_to_node(&content->arena, model, (uint32_t)node);
    } else {
        model->default_scene = (uint32_t)scene;
    }
    content->data = model;
    content->base = whole;
    whole->pins++;
    return content;
}
