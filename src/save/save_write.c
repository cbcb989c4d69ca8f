// Writing a save: first what a person would look for, then the `state` that makes the next tick exactly the same.
#include "codec.h"

#include "ecs/runner.h"

#include <stdlib.h>

typedef struct Writing {
    TernCodec codec;
    TernYamlWriter *out;
    Store *store;
    TypeArray types;             // That the file names.
    TERN_ARRAY(uint64_t) clocks; // At the last run of each system, rising.
    const char *part;            // The key of the open part of the state.
    size_t open;                 // Lists and maps, within the state.
    const TernEntity *rows;      // Of the table at hand.
    const TernType *column;
} Writing;

static void write_typed(Writing *writing, const TernType *type, const void *value)
{
    tern_yaml_write_key(writing->out, type->name);
    writing->codec.fresh = (TernValue){type, value};
    tern_codec_write(&writing->codec, type, value);
    writing->codec.fresh.type = NULL;
}

static void write_number(Writing *writing, const char *key, uint64_t number)
{
    tern_yaml_write_key(writing->out, key);
    tern_yaml_write_uint(writing->out, number);
}

static void write_text(Writing *writing, const char *key, const char *text)
{
    tern_yaml_write_key(writing->out, key);
    tern_yaml_write_text(writing->out, text);
}

static void write_resources(Writing *writing)
{
    const Store *store = writing->store;
    tern_yaml_write_key(writing->out, "resources");
    tern_yaml_begin_map(writing->out, TERN_YAML_BLOCK);
    for (size_t i = 0; i < store->named.count; i++) {
        const TypeState *state = known_type(store, store->named.items[i]);
        if (state->has_resource && !(state->type->flags & OUTSIDE_SIMULATION)) {
            write_typed(writing, state->type, state->resource);
        }
    }
    tern_yaml_end(writing->out);
}

static void write_entity(Writing *writing, const Table *table, size_t row)
{
    TernYamlWriter *out = writing->out;
    tern_yaml_begin_map(out, TERN_YAML_BLOCK);
    tern_yaml_write_plain_key(out, "id", 2);
    tern_write_handle(out, table->entities[row]);
    for (size_t i = 0; i < table->key_count; i++) {
        write_typed(writing, table->columns[i].type, cell(&table->columns[i], row));
    }
    bool any = false;
    for (size_t i = 0; i < table->key_count; i++) {
        if (!bit_get(table->columns[i].off, row)) {
            continue;
        }
        if (!any) {
            tern_yaml_write_key(out, "disabled");
            tern_yaml_begin_list(out, TERN_YAML_FLOW);
        }
        any = true;
        tern_yaml_write_text(out, table->columns[i].type->name);
    }
    if (any) {
        tern_yaml_end(out);
    }
    tern_yaml_end(out);
}

static void write_entities(Writing *writing)
{
    const TableArray *tables = &writing->store->ordered;
    tern_yaml_write_key(writing->out, "entities");
    tern_yaml_begin_list(writing->out, TERN_YAML_BLOCK);
    for (size_t t = 0; t < tables->count && tables->items[t]->domain == SIMULATION; t++) {
        for (size_t row = 0; row < tables->items[t]->count; row++) {
            write_entity(writing, tables->items[t], row);
        }
    }
    tern_yaml_end(writing->out);
}

static void close_to(Writing *writing, size_t depth)
{
    for (; writing->open > depth; writing->open--) {
        tern_yaml_end(writing->out);
    }
}

static void open_part(Writing *writing, const char *key, TernYamlKind kind)
{
    const bool same = writing->part && strcmp(writing->part, key) == 0;
    close_to(writing, same);
    if (!same) {
        writing->part = key;
        tern_yaml_write_key(writing->out, key);
    }
    if (!same && kind != TERN_YAML_TEXT) {
        (kind == TERN_YAML_MAP ? tern_yaml_begin_map : tern_yaml_begin_list)(writing->out, TERN_YAML_BLOCK);
        writing->open++;
    }
}

static int compare_clocks(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void gather_clocks(Writing *writing)
{
    tern_array_push(&writing->clocks, 0);
    for (size_t i = 0; i < writing->store->runners.count; i++) {
        const Runner *runner = writing->store->runners.items[i];
        if (runner->view.author.domain == SIMULATION) {
            tern_array_push(&writing->clocks, runner->watch.since[SIMULATION]);
        }
    }
    qsort(writing->clocks.items, writing->clocks.count, sizeof(uint64_t), compare_clocks);
}

// The earliest mark that is news to just the same systems, which most rows then share.
static uint64_t simplest_mark(const Writing *writing, uint64_t mark)
{
    size_t low = 0, high = writing->clocks.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        *(writing->clocks.items[middle] < mark ? &low : &high) = middle + (writing->clocks.items[middle] < mark);
    }
    return low ? writing->clocks.items[low - 1] + 1 : 0;
}

static void write_marks(Writing *writing, const RowStamps *stamps, size_t rows)
{
    open_part(writing, "marks", TERN_YAML_LIST);
    for (size_t first = 0, end = 0; first < rows; first = end) {
        const uint64_t added = simplest_mark(writing, stamps[first].added);
        const uint64_t changed = simplest_mark(writing, stamps[first].changed);
        do {
            end++;
        } while (end < rows && simplest_mark(writing, stamps[end].added) == added &&
                 simplest_mark(writing, stamps[end].changed) == changed);
        tern_yaml_begin_map(writing->out, TERN_YAML_FLOW);
        write_text(writing, "of", writing->column->name);
        write_number(writing, "added", added);
        write_number(writing, "changed", changed);
        tern_yaml_write_key(writing->out, "entities");
        tern_write_handles(writing->out, writing->rows + first, end - first);
        tern_yaml_end(writing->out);
    }
}

static void write_items(Writing *writing, const Section *section, const char *items)
{
    tern_yaml_begin_list(writing->out, TERN_YAML_FLOW);
    for (size_t i = 0; i < section->count; i++) {
        tern_codec_write(&writing->codec, section->type, items + i * section->type->size);
    }
    tern_yaml_end(writing->out);
}

static void write_system(Writing *writing, uint64_t key, const uint64_t *numbers)
{
    Runner *const *runner = writing->store->runners.items;
    while ((*runner)->key != key) {
        runner++;
    }
    open_part(writing, "systems", TERN_YAML_MAP);
    tern_yaml_write_key(writing->out, (*runner)->name);
    tern_yaml_begin_map(writing->out, TERN_YAML_FLOW);
    writing->open++;
    write_number(writing, "ran", numbers[0]);
    write_number(writing, "spawns", numbers[1]);
}

// A local, or the place of a reader, of the system that is open.
static void write_kept(Writing *writing, const Section *section, const uint64_t *items)
{
    if (writing->open == 2) {
        tern_yaml_write_key(writing->out, "keeps");
        tern_yaml_begin_list(writing->out, TERN_YAML_FLOW);
        writing->open++;
    }
    tern_yaml_begin_map(writing->out, TERN_YAML_FLOW);
    if (section->kind == SECTION_LOCAL) {
        write_text(writing, "local", section->type->name);
        tern_yaml_write_key(writing->out, "value");
        tern_codec_write(&writing->codec, section->type, items);
    } else {
        write_text(writing, section->key ? "removals" : "events", section->subject->name);
        write_number(writing, "unread", items[0]);
        write_number(writing, "idle", items[1]);
    }
    tern_yaml_end(writing->out);
}

static void write_by_type(Writing *writing, const Section *section, const void *items)
{
    const SectionKind kind = section->kind;
    open_part(writing,
              kind == SECTION_EVENTS ? "events"
              : kind == SECTION_BLOB ? "outside"
                                     : "removals",
              TERN_YAML_MAP);
    tern_yaml_write_key(writing->out, section->subject->name);
    if (kind == SECTION_EVENTS) {
        write_items(writing, section, items);
    } else if (kind == SECTION_BLOB) {
        tern_write_hex(writing->out, items, section->count);
    } else {
        tern_write_handles(writing->out, items, section->count);
    }
}

static void write_section(void *user, const Section *section, const void *items)
{
    Writing *writing = user;
    tern_array_push(&writing->types, section->type);
    tern_array_push(&writing->types, section->subject ? section->subject : section->type);
    switch (section->kind) {
    case SECTION_CLOCK:
        write_number(writing, "clock", *(const uint64_t *)items);
        break;
    case SECTION_PAGES:
        open_part(writing, "pages", TERN_YAML_TEXT);
        write_items(writing, section, items);
        break;
    case SECTION_FREE:
    case SECTION_CHILDREN:
        open_part(writing, section->kind == SECTION_FREE ? "free" : "children", TERN_YAML_TEXT);
        tern_write_handles(writing->out, items, section->count);
        break;
    case SECTION_TABLE:
        writing->rows = items;
        break;
    case SECTION_COLUMN:
    case SECTION_OFF:
        writing->column = section->kind == SECTION_COLUMN ? section->type : writing->column;
        break;
    case SECTION_STAMPS:
        write_marks(writing, items, section->count / 2);
        break;
    case SECTION_RESOURCE:
        if (section->subject) {
            open_part(writing, "owners", TERN_YAML_MAP);
            write_text(writing, section->type->name, section->subject->name);
        }
        break;
    case SECTION_SYSTEM:
        write_system(writing, section->key, items);
        break;
    case SECTION_LOCAL:
    case SECTION_READER:
        write_kept(writing, section, items);
        break;
    default:
        write_by_type(writing, section, items);
    }
}

void tern_wanted_resources(const Store *store, TernBitset *wanted)
{
    for (size_t r = 0; r < store->runners.count; r++) {
        const Runner *runner = store->runners.items[r];
        for (size_t i = 0; i < runner->params.count; i++) {
            const TernParam *param = &runner->params.items[i].param;
            if (param->kind >= TERN_PARAM_RES && param->kind <= TERN_PARAM_WRITE_OPTIONAL_RES &&
                !(param->type->flags & OUTSIDE_SIMULATION)) {
                tern_bitset_set(wanted, param->type->id);
            }
        }
    }
}

// A load must tell a resource that the game was without from one that it did not know yet.
static void write_absent(Writing *writing)
{
    const Store *store = writing->store;
    TernBitset wanted = {0};
    tern_wanted_resources(store, &wanted);
    open_part(writing, "absent", TERN_YAML_TEXT);
    tern_yaml_begin_list(writing->out, TERN_YAML_FLOW);
    for (size_t i = 0; i < store->named.count; i++) {
        const TypeState *state = known_type(store, store->named.items[i]);
        if (!state->has_resource && !(state->type->flags & OUTSIDE_SIMULATION) &&
            (state->resource || tern_bitset_has(&wanted, state->type->id))) {
            tern_yaml_write_text(writing->out, state->type->name);
        }
    }
    tern_yaml_end(writing->out);
    tern_bitset_free(&wanted);
}

bool tern_fail_save_limits(const TernYaml *node)
{
    return tern_yaml_fail(node,
                          "a save may have %d pages of handles, %d sets of components, and %d components in a set",
                          SAVE_MAX_PAGES, SAVE_MAX_TABLES, SAVE_MAX_COMPONENTS);
}

// What would not load again must not replace an older save.
static bool check_limits(const Store *store)
{
    size_t tables = 0, widest = 0;
    for (size_t t = 0; t < store->ordered.count && store->ordered.items[t]->domain == SIMULATION; t++) {
        const Table *table = store->ordered.items[t];
        tables += table->count > 0;
        widest = TERN_MAX(widest, table->count ? table->key_count : 0);
    }
    return (store->slots.pools[SIMULATION].pages.count <= SAVE_MAX_PAGES && tables <= SAVE_MAX_TABLES &&
            widest <= SAVE_MAX_COMPONENTS) ||
           tern_fail_save_limits(NULL);
}

char *tern_save_text(TernApp *app, size_t *size)
{
    if (!tern_saves_start(app) || !check_limits(tern_app_world(app)->store)) {
        return NULL;
    }
    TernWorld *world = tern_app_world(app);
    Writing writing = {.codec = tern_codec_begin(world), .store = world->store};
    TernYamlWriter *out = writing.out = writing.codec.writer = tern_yaml_writer_create();
    tern_yaml_begin_map(out, TERN_YAML_BLOCK);
    tern_codec_write_versions(&writing.codec, "tern_save");
    write_text(&writing, "game", tern_saves_game(world));
    write_resources(&writing);
    write_entities(&writing);

    tern_yaml_write_key(out, "state");
    tern_yaml_begin_map(out, TERN_YAML_BLOCK);
    gather_clocks(&writing);
    tern_state_visit(writing.store, true, write_section, &writing);
    write_absent(&writing);
    tern_yaml_end(out);

    tern_write_types(out, writing.types.items, writing.types.count);
    tern_yaml_write_key(out, "end");
    tern_yaml_write_bool(out, true);
    tern_yaml_end(out);
    tern_array_free(&writing.types);
    tern_array_free(&writing.clocks);
    return tern_codec_finish(&writing.codec, size ? size : &(size_t){0});
}

bool tern_save(TernApp *app, const char *path)
{
    size_t size = 0;
    char *text = tern_save_text(app, &size);
    return tern_write_made_text(path, text, size);
}
