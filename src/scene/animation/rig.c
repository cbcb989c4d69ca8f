#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LISTED_NAMES = 40
};

// Names.

static uint64_t hash_tail(const char *name, size_t length)
{
    const size_t kept = TERN_MIN(length, (size_t)TERN_NAME_SIZE - 1);
    return kept ? tern_hash_bytes(name + length - kept, kept, 0) | 1u : 0;
}

uint64_t tern_name_hash(const char *name)
{
    return name ? hash_tail(name, strlen(name)) : 0;
}

uint64_t tern_field_name_hash(const char field[TERN_NAME_SIZE])
{
    return field[0] ? hash_tail(field, strnlen(field, TERN_NAME_SIZE)) : 0;
}

void tern_name_set(char field[TERN_NAME_SIZE], const char *name)
{
    tern_name_set_from(field, name, name ? strlen(name) : 0);
}

void tern_name_set_from(char field[TERN_NAME_SIZE], const char *name, size_t length)
{
    const size_t kept = TERN_MIN(length, (size_t)TERN_NAME_SIZE - 1);
    if (kept) {
        memmove(field, name + length - kept, kept);
    }
    memset(field + kept, 0, TERN_NAME_SIZE - kept);
}

typedef TERN_ARRAY(Name) NameArray;

static void add_names(NameArray *names, const char *name, uint32_t number, uint32_t index)
{
    const char *tail = name + strlen(name);
    while (tail > name && tail[-1] != '|' && tail[-1] != ':') {
        tail--;
    }
    char numbered[16];
    snprintf(numbered, sizeof numbered, "#%u", number);
    const char *const forms[] = {name, tail == name ? "" : tail, numbered};
    for (uint32_t i = 0; i < TERN_COUNT(forms); i++) {
        if (forms[i][0]) {
            tern_array_push(names, (Name){tern_name_hash(forms[i]), index, i});
        }
    }
}

static int compare_names(const void *first, const void *second)
{
    const Name *a = first, *b = second;
    if (a->hash != b->hash) {
        return a->hash < b->hash ? -1 : 1;
    }
    return a->precedence != b->precedence ? (int)a->precedence - (int)b->precedence : (int)a->index - (int)b->index;
}

static uint32_t thing_count(const Rig *rig, NameKind kind)
{
    return kind == CLIP_NAMES ? rig->model->clip_count : rig->model->node_count;
}

static const char *morph_name(const TernModelData *model, const TernNodeData *node, uint32_t morph)
{
    const char **names = node->group < 0 ? NULL : model->groups[node->group].morph_names;
    return names ? names[morph] : "";
}

typedef void NameVisitor(void *user, const char *name, uint32_t number, uint32_t index);

static void visit_names(const Rig *rig, NameKind kind, NameVisitor *visit, void *user)
{
    const TernModelData *model = rig->model;
    for (uint32_t i = 0; i < thing_count(rig, kind); i++) {
        if (kind == CLIP_NAMES) {
            visit(user, model->clips[i].name, i, i);
        } else if (kind == JOINT_NAMES) {
            visit(user, model->nodes[rig->joints[i].node].name, rig->joints[i].node, i);
        }
        for (uint32_t m = 0; kind == MORPH_NAMES && m < model->nodes[i].weight_count; m++) {
            visit(user, morph_name(model, &model->nodes[i], m), m, model->nodes[i].first_weight + m);
        }
    }
}

static void collect_name(void *user, const char *name, uint32_t number, uint32_t index)
{
    add_names(user, name, number, index);
}

static NameRun index_names(TernArena *arena, const Rig *rig, NameKind kind)
{
    NameArray found = {0};
    visit_names(rig, kind, collect_name, &found);
    if (found.count) {
        qsort(found.items, found.count, sizeof(Name), compare_names);
    }
    const NameRun names = {tern_arena_copy(arena, found.items, found.count * sizeof(Name)), found.count};
    tern_array_free(&found);
    return names;
}

NameRun tern_rig_find(const Rig *rig, NameKind kind, uint64_t hash)
{
    const NameRun all = rig->names[kind];
    size_t low = 0, high = hash ? all.count : 0;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (all.items[middle].hash < hash) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    while (high < all.count && all.items[high].hash == hash &&
           all.items[high].precedence == all.items[low].precedence) {
        high++;
    }
    return (NameRun){all.items + low, high - low};
}

bool tern_rig_may_complain(const Rig *rig, uint64_t key)
{
    for (size_t i = 0; i < MAX_COMPLAINTS; i++) {
        uint64_t seen = atomic_load_explicit(&rig->complaints[i], memory_order_relaxed);
        if (seen == 0 && atomic_compare_exchange_strong(&rig->complaints[i], &seen, key)) {
            return true;
        }
        if (seen == key) {
            return false;
        }
    }
    return false;
}

typedef struct Listing {
    TernText text;
    size_t count;
} Listing;

static void list_name(void *user, const char *name, uint32_t number, uint32_t index)
{
    (void)index;
    Listing *listing = user;
    const char *comma = listing->count ? ", " : "";
    if (listing->count == LISTED_NAMES) {
        tern_text_append(&listing->text, " and more");
    } else if (listing->count < LISTED_NAMES && name[0]) {
        tern_text_append(&listing->text, "%s%.60s", comma, name);
    } else if (listing->count < LISTED_NAMES) {
        tern_text_append(&listing->text, "%s#%u", comma, number);
    }
    listing->count++;
}

void tern_rig_explain(const Rig *rig, NameKind kind, const char *name)
{
    static const char *const words[NAME_KINDS] = {"clip", "joint", "morph target"};
    Listing listing = {0};
    visit_names(rig, kind, list_name, &listing);
    tern_set_error("%s has no %s \"%.*s\"; it has %s", rig->label, words[kind], TERN_NAME_SIZE, name,
                   listing.count ? listing.text.items : "none");
    tern_array_free(&listing.text);
}

NameRun tern_rig_named(const Rig *rig, NameKind kind, const char field[TERN_NAME_SIZE])
{
    const uint64_t hash = tern_field_name_hash(field);
    const NameRun names = tern_rig_find(rig, kind, hash);
    if (TERN_UNLIKELY(hash && names.count == 0) && tern_rig_may_complain(rig, hash ^ (uint64_t)kind << 1)) {
        tern_rig_explain(rig, kind, field);
        tern_log(TERN_LOG_WARNING, "%s", tern_error());
    }
    return names;
}

// Joints and clips.

// Fills `ranks`, by node.
static Joint *rank_joints(TernArena *arena, const TernModelData *model, uint32_t *ranks)
{
    const uint32_t count = model->node_count;
    uint32_t *sizes = tern_alloc(count * sizeof *sizes), *next_free = tern_alloc(count * sizeof *next_free);
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t node = model->node_order[i];
        sizes[node]++;
        if (model->nodes[node].parent >= 0) {
            sizes[model->nodes[node].parent] += sizes[node];
        }
    }
    Joint *joints = TERN_ARENA_NEW(arena, Joint, count);
    for (uint32_t i = 0, next_root = 0; i < count; i++) {
        const uint32_t index = model->node_order[i];
        const TernNodeData *node = &model->nodes[index];
        uint32_t *next = node->parent < 0 ? &next_root : &next_free[node->parent];
        ranks[index] = *next;
        next_free[index] = *next + 1;
        *next += sizes[index];
        joints[ranks[index]] =
            (Joint){node->transform, index, node->parent, *next, node->first_weight, node->weight_count, node->matrix};
    }
    tern_free(sizes);
    tern_free(next_free);
    return joints;
}

// Exporters write many channels that never change. Those get a single key, which costs no search.
static const TernChannelData *simplified(TernArena *arena, const TernChannelData *channel)
{
    const size_t size = channel->width * sizeof(float);
    if (channel->curve == TERN_CURVE_DATA_CUBIC ||
        memcmp(channel->values, channel->values + channel->width, (channel->key_count - 1) * size) != 0) {
        return channel;
    }
    TernChannelData *constant = tern_arena_copy(arena, channel, sizeof *channel);
    constant->key_count = 1;
    return constant;
}

static int compare_tracks(const void *a, const void *b)
{
    return (int)((const Track *)a)->rank - (int)((const Track *)b)->rank;
}

// `places` is zero for every rank, before and after.
static const Track *make_tracks(TernArena *arena, const TernClipData *clip, const uint32_t *ranks, uint32_t *places)
{
    Track *tracks = TERN_ARENA_NEW(arena, Track, clip->channel_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const TernChannelData *channel = &clip->channels[i];
        const uint32_t rank = ranks[channel->node];
        places[rank] = places[rank] ? places[rank] : ++count;
        tracks[places[rank] - 1].rank = rank;
        tracks[places[rank] - 1].channels[channel->path] = simplified(arena, channel);
    }
    for (uint32_t i = 0; i < count; i++) {
        places[tracks[i].rank] = 0;
    }
    qsort(tracks, count, sizeof *tracks, compare_tracks);
    tracks[count].rank = NO_INDEX;
    return tracks;
}

static void make_clips(TernArena *arena, Rig *rig, const uint32_t *ranks)
{
    const TernModelData *model = rig->model;
    uint32_t *places = tern_alloc(model->node_count * sizeof *places);
    Clip *clips = TERN_ARENA_NEW(arena, Clip, model->clip_count);
    for (uint32_t i = 0; i < model->clip_count; i++) {
        clips[i] = (Clip){&model->clips[i], make_tracks(arena, &model->clips[i], ranks, places)};
        for (const Track *track = clips[i].tracks; track->rank < rig->travelling; track++) {
            const TernChannelData *position = track->channels[TERN_CHANNEL_DATA_POSITION];
            rig->travelling = position && position->key_count > 1 ? track->rank : rig->travelling;
        }
    }
    rig->clips = clips;
    tern_free(places);
}

Rig *tern_rig_create(TernArena *arena, const TernModelData *model, const char *label)
{
    Rig *rig = TERN_ARENA_NEW(arena, Rig, 1);
    uint32_t *ranks = tern_alloc(model->node_count * sizeof *ranks);
    TernPoseData *rest = tern_pose_data_create(model);
    *rig = (Rig){
        .model = model,
        .label = label,
        .joints = rank_joints(arena, model, ranks),
        .rest_matrices = tern_arena_copy(arena, rest->matrices, model->node_count * sizeof(TernAffine)),
        .travelling = NO_INDEX,
        .complaints = TERN_ARENA_NEW(arena, atomic_uint_least64_t, MAX_COMPLAINTS),
    };
    make_clips(arena, rig, ranks);
    for (int kind = 0; kind < NAME_KINDS; kind++) {
        rig->names[kind] = index_names(arena, rig, (NameKind)kind);
    }
    tern_pose_data_destroy(rest);
    tern_free(ranks);
    return rig;
}
