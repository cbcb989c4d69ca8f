#include "outline.h"

#include "ecs/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <tern/save/prefab.h>
#include <tern/scene/model.h>

bool tern_entity_is_simulated(TernEntity entity)
{
    return slot_domain(entity.index) == SIMULATION;
}

const char *tern_type_label(const TernType *type)
{
    const bool prefixed = strncmp(type->name, "Tern", 4) == 0 && type->name[4] >= 'A' && type->name[4] <= 'Z';
    return type->name + (prefixed ? 4 : 0);
}

// Not with printf, since a search makes one for every entity.
static char *put_number(char *out, char letter, uint32_t number)
{
    char digits[10];
    size_t count = 0;
    do {
        digits[count++] = (char)('0' + number % 10);
    } while (number /= 10);
    *out++ = letter;
    while (count) {
        *out++ = digits[--count];
    }
    *out = '\0';
    return out;
}

const char *tern_entity_handle(TernEntity entity, char *out)
{
    char *end = put_number(out, 'e', entity.index);
    if (entity.generation != 1) {
        put_number(end, 'v', entity.generation);
    }
    return out;
}

// How much a component says about what its entity is.
static int rank_of(const TernType *type)
{
    static const char *const dull[] = {"TernTransform", "TernParent", "TernWorldTransform", "TernHidden", "TernName"};
    static const char *const telling[] = {"TernCamera",    "TernSun",       "TernPointLight",
                                          "TernSpotLight", "TernCharacter", "TernEmitter"};
    if (strchr(type->name, '(')) {
        return 0;
    }
    int rank = tern_type_label(type) == type->name ? 4 : type == TERN_TYPE(TernModel) ? 3 : 2;
    for (size_t i = 0; rank == 2 && i < TERN_COUNT(telling); i++) {
        rank = strcmp(type->name, telling[i]) == 0                        ? 5
               : i < TERN_COUNT(dull) && strcmp(type->name, dull[i]) == 0 ? 0
                                                                          : 2;
    }
    return rank;
}

static const char *asset_label(const TernWorld *world, TernAsset asset)
{
    static const char *const shapes[] = {"Model", "Cube", "Sphere", "Cylinder", "Capsule", "Cone", "Plane", "Quad"};
    const char *name = asset.id < TERN_COUNT(shapes) ? shapes[asset.id] : tern_asset_name(world, asset);
    const char *slash = name && !strchr(name, '#') ? strrchr(name, '/') : NULL;
    return slash && strchr(slash, '.') ? slash + 1 : name ? name : "Model";
}

// A game's component may hold a name of its own.
static const TernField *title_field(const TernType *type)
{
    const TernField *field = tern_type_field(type, "title");
    field = field ? field : tern_type_field(type, "name");
    return field && (field->type->kind == TERN_KIND_STRING || field->type->kind == TERN_KIND_CHAR) ? field : NULL;
}

static bool read_title(const TernWorld *world, TernEntity entity, const TernType *type, char *out)
{
    const TernField *field = title_field(type);
    const char *site = field ? (const char *)tern_entity_get(world, entity, type) + field->offset : NULL;
    if (field && field->type->kind == TERN_KIND_STRING) {
        snprintf(out, LABEL_SIZE, "%s", tern_string_get(world, *(const TernString *)site));
    } else if (field) {
        snprintf(out, LABEL_SIZE, "%.*s", (int)TERN_MIN(field->count, LABEL_SIZE), site);
    }
    return field && out[0];
}

const char *tern_entity_label(const TernWorld *world, TernEntity entity, char *out)
{
    const TernName *name = tern_get(world, entity, TernName);
    const char *text = name ? tern_string_get(world, name->text) : "";
    const TernType *type = NULL, *best = NULL;
    for (size_t i = 0; !text[0] && (type = tern_entity_type_at(world, entity, i)) != NULL; i++) {
        if (read_title(world, entity, type, out)) {
            return out;
        }
        const int rank = rank_of(type), lead = rank - (best ? rank_of(best) : 0);
        best = lead > 0 || (lead == 0 && best && type->size > best->size) ? type : best;
    }
    if (best) {
        text = best == TERN_TYPE(TernModel) ? asset_label(world, tern_get(world, entity, TernModel)->asset)
                                            : tern_type_label(best);
    }
    snprintf(out, LABEL_SIZE, "%s", text[0] ? text : "Entity");
    return out;
}

static char folded(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter);
}

static bool has_word(const char *text, const char *word, size_t length)
{
    for (; *text; text++) {
        size_t i = 0;
        while (i < length && folded(text[i]) == folded(word[i])) {
            i++;
        }
        if (i == length) {
            return true;
        }
    }
    return false;
}

// Of the words whose bits are in `wanted`, those that the text lacks.
static uint64_t words_missing(const char *text, const char *search, uint64_t wanted)
{
    uint64_t missing = 0;
    for (uint64_t bit = 1; wanted >= bit && *(search += strspn(search, " ")); bit <<= 1) {
        const size_t length = strcspn(search, " ");
        missing |= (wanted & bit) && !has_word(text, search, length) ? bit : 0;
        search += length;
    }
    return missing;
}

bool tern_text_matches(const char *text, const char *search)
{
    return !words_missing(text, search, UINT64_MAX);
}

static void search_table(Outline *outline, const TernWorld *world, const Table *table)
{
    uint64_t missing = UINT64_MAX;
    bool titled = false;
    for (size_t i = 0; i < table->key_count; i++) {
        titled |= title_field(table->columns[i].type) != NULL;
        missing = words_missing(table->columns[i].type->name, outline->search, missing);
    }
    missing = words_missing("", outline->search, missing);
    TernAsset asset = {0};
    uint64_t after_asset = missing;
    for (size_t row = 0; row < table->count; row++) {
        const TernEntity entity = table->entities[row];
        const TernModel *model = missing ? tern_get(world, entity, TernModel) : NULL;
        const TernName *name = missing ? tern_get(world, entity, TernName) : NULL;
        if (model && model->asset.id != asset.id) {
            asset = model->asset;
            after_asset = words_missing(asset_label(world, asset), outline->search, missing);
        }
        char handle[LABEL_SIZE];
        uint64_t left = model ? after_asset : missing;
        left = left && name ? words_missing(tern_string_get(world, name->text), outline->search, left) : left;
        left = left && titled ? words_missing(tern_entity_label(world, entity, handle), outline->search, left) : left;
        if (!left || !words_missing(tern_entity_handle(entity, handle), outline->search, left)) {
            tern_array_push(&outline->rows, (OutlineRow){entity, 0});
        }
    }
}

static uint64_t order_of(const OutlineRow *row)
{
    return (uint64_t)!tern_entity_is_simulated(row->entity) << 32 | row->entity.index;
}

// By handle, which unlike an entity's table does not change under the pointer. Radix, as the rows may be very many.
static void sort_rows(Outline *outline)
{
    enum {
        BITS = 11,
        BUCKETS = 1 << BITS
    };
    const size_t count = outline->rows.count;
    OutlineRow *from = outline->rows.items, *to = tern_realloc(NULL, (count + 1) * sizeof *to);
    for (int shift = 0; shift < 3 * BITS; shift += BITS) {
        size_t starts[BUCKETS + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(order_of(&from[i]) >> shift) % BUCKETS + 1]++;
        }
        for (size_t i = 1; i < BUCKETS; i++) {
            starts[i] += starts[i - 1];
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[(order_of(&from[i]) >> shift) % BUCKETS]++] = from[i];
        }
        OutlineRow *sorted = to;
        to = from;
        from = sorted;
    }
    tern_free(to);
    outline->rows.items = from;
    outline->rows.capacity = count;
}

static void add_tree(Outline *outline, const TernWorld *world, TernEntity at)
{
    for (uint32_t depth = 0;;) {
        tern_array_push(&outline->rows, (OutlineRow){at, depth});
        if (tern_map_get(&outline->open, tern_entity_bits(at), NULL) && !is_none(tern_first_child(world, at))) {
            at = tern_first_child(world, at);
            depth++;
            continue;
        }
        for (; depth && is_none(tern_next_sibling(world, at)); depth--) {
            at = tern_parent(world, at);
        }
        if (!depth) {
            return;
        }
        at = tern_next_sibling(world, at);
    }
}

uint64_t tern_outline_stamp(const TernWorld *world)
{
    const Store *store = world->store;
    uint64_t stamp = tern_hash_combine(store->hierarchy_version, store->restores);
    for (size_t t = 0; t < store->tables.count; t++) {
        stamp = tern_hash_combine(stamp, store->tables.items[t]->version << 32 ^ store->tables.items[t]->count);
    }
    return stamp;
}

void tern_outline_build(Outline *outline, const TernWorld *world)
{
    const bool searching = outline->flat || outline->search[strspn(outline->search, " ")] != '\0';
    outline->rows.count = outline->total = 0;
    outline->stamp = tern_outline_stamp(world);
    for (size_t t = 0; t < world->store->ordered.count; t++) {
        const Table *table = world->store->ordered.items[t];
        outline->total += table->count;
        if (searching) {
            search_table(outline, world, table);
        } else if (table->count && !tern_has(world, table->entities[0], TernParent)) {
            for (size_t row = 0; row < table->count; row++) {
                tern_array_push(&outline->rows, (OutlineRow){table->entities[row], 0});
            }
        }
    }
    outline->total -= tern_alive(world, outline->hidden);
    sort_rows(outline);
    OutlineRow *tops = outline->rows.items;
    const size_t count = outline->rows.count;
    memset(&outline->rows, 0, sizeof outline->rows);
    tern_array_reserve(&outline->rows, count);
    for (size_t i = 0; i < count; i++) {
        if (tern_entity_equal(tops[i].entity, outline->hidden)) {
            continue;
        }
        if (searching || !outline->open.count) {
            tern_array_push(&outline->rows, tops[i]);
        } else {
            add_tree(outline, world, tops[i].entity);
        }
    }
    tern_free(tops);
}

void tern_outline_toggle(Outline *outline, TernEntity entity)
{
    if (!tern_map_remove(&outline->open, tern_entity_bits(entity))) {
        tern_map_set(&outline->open, tern_entity_bits(entity), 0);
    }
}

size_t tern_outline_reveal(Outline *outline, const TernWorld *world, TernEntity entity)
{
    for (TernEntity at = tern_parent(world, entity); !is_none(at); at = tern_parent(world, at)) {
        tern_map_set(&outline->open, tern_entity_bits(at), 0);
    }
    tern_outline_build(outline, world);
    size_t row = 0;
    while (row < outline->rows.count && !tern_entity_equal(outline->rows.items[row].entity, entity)) {
        row++;
    }
    return row;
}

void tern_outline_free(Outline *outline)
{
    tern_array_free(&outline->rows);
    tern_map_free(&outline->open);
}
