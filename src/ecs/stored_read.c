// Decoding a snapshot. tern_snapshot_restore trusts what it is given, so everything that it relies on is checked here.
#include "ecs/stored.h"

#include <inttypes.h>

enum {
    BASE_BUDGET = 64 << 20,
    BUDGET_PER_BYTE = 256,
    SPARE_ROWS = 16,    // What the smallest table has room for.
    SECTION_COST = 512, // About what a section, and the column or table made from it, take besides their items.
};

// What the records so far have said of a slot.
typedef struct SlotState {
    uint32_t generation; // Zero until it is mentioned.
    bool alive, listed;
    TernEntity parent;
} SlotState;

typedef struct Decoder {
    Input input;
    Schema schema;
    Converter converter;
    TernSnapshot result;
    Bytes items;
    uint64_t clock;
    SlotState *slots;
    TernMap pages;    // From a page to the place of its first slot in `slots`.
    TernMap seen;     // Things that may come only once.
    TernMap backlogs; // From backlog_key to the number of events.
    EntityArray rows;
    size_t unlisted_children;
} Decoder;

static bool accept_tag(Decoder *decoder, RecordTag tag)
{
    Input *input = &decoder->input;
    const bool found = input->at != input->end && *input->at == tag;
    input->at += found;
    return found;
}

static void expect_tag(Decoder *decoder, RecordTag tag, const char *what)
{
    if (!accept_tag(decoder, tag)) {
        tern_input_fail(&decoder->input, "expected %s", what);
    }
}

static void once(Decoder *decoder, RecordTag tag, uint64_t scope, uint64_t key, const char *what)
{
    const size_t before = decoder->seen.count;
    tern_map_set(&decoder->seen,
                 tern_hash_combine(tern_hash_combine(tern_hash_u64(decoder->input.salt + tag), scope), key), 0);
    if (decoder->seen.count == before) {
        tern_input_fail(&decoder->input, "%s comes twice", what);
    }
}

static void *make_room(Decoder *decoder, size_t size)
{
    decoder->items.count = 0;
    return bytes_extend(&decoder->items, size);
}

static void emit(Decoder *decoder, Section section, const void *items)
{
    if (tern_input_claim(&decoder->input, 1, 0, SECTION_COST, "the records")) {
        tern_snapshot_append(&decoder->result, decoder->converter.lists->store, &section, items);
    }
}

// Leaves them in `rows`.
static void read_handles(Decoder *decoder, SectionKind kind, const TernType *subject)
{
    Input *input = &decoder->input;
    const size_t count = tern_input_count(input, 2, sizeof(TernEntity), "the handles");
    tern_array_resize(&decoder->rows, count);
    uint64_t index = 0;
    for (size_t i = 0; i < count; i++) {
        index += (uint64_t)tern_input_signed(input);
        const uint32_t generation = (uint32_t)tern_input_number(input, MAX_GENERATION, "a generation");
        if (index > UINT32_MAX || generation == 0 || slot_domain((uint32_t)index) != SIMULATION) {
            tern_input_fail(input, "%" PRIu64 ":%u is not the handle of a simulation entity", index, generation);
        }
        decoder->rows.items[i] = (TernEntity){(uint32_t)index, generation};
    }
    decoder->rows.count = input->failed ? 0 : count;
    emit(decoder, (Section){kind, TERN_TYPE(TernEntity), subject, 0, count}, decoder->rows.items);
}

// Null if its page is not in use.
static SlotState *find_slot(const Decoder *decoder, TernEntity entity)
{
    uint64_t first = 0;
    return tern_map_get(&decoder->pages, decoder->input.salt + (entity.index >> PAGE_BITS), &first)
               ? &decoder->slots[first + entity.index % PAGE_SLOTS]
               : NULL;
}

static SlotState *find_live_slot(const Decoder *decoder, TernEntity entity)
{
    SlotState *slot = find_slot(decoder, entity);
    return slot && slot->alive && slot->generation == entity.generation ? slot : NULL;
}

static void occupy_slots(Decoder *decoder, bool alive)
{
    for (size_t i = 0; i < decoder->rows.count; i++) {
        const TernEntity entity = decoder->rows.items[i];
        SlotState *slot = find_slot(decoder, entity);
        if (!slot || slot->generation) {
            tern_input_fail(&decoder->input, "slot %u %s", entity.index, slot ? "is used twice" : "is in no page");
            return;
        }
        *slot = (SlotState){.generation = entity.generation, .alive = alive};
    }
}

static void read_pages(Decoder *decoder)
{
    Input *input = &decoder->input;
    const size_t count = tern_input_count(input, 1, sizeof(Page) + PAGE_SLOTS * sizeof(Links), "the pages");
    uint32_t *pages = make_room(decoder, count * sizeof *pages), highest = 0;
    for (size_t i = 0; i < count && !input->failed; i++) {
        pages[i] = (uint32_t)tern_input_number(input, MAX_PAGES - 1, "a page's number");
        if (pages[i] % DOMAIN_COUNT != SIMULATION || tern_map_get(&decoder->pages, input->salt + pages[i], NULL)) {
            tern_input_fail(input, "page %u is odd or comes twice", pages[i]);
        }
        tern_map_set(&decoder->pages, input->salt + pages[i], i * PAGE_SLOTS);
        highest = TERN_MAX(highest, pages[i]);
    }
    if (tern_input_claim(input, highest, 0, sizeof(Page *), "the pages' numbers")) {
        decoder->slots = tern_alloc(count * PAGE_SLOTS * sizeof(SlotState));
    } else {
        tern_map_clear(&decoder->pages);
    }
    emit(decoder, (Section){SECTION_PAGES, TERN_TYPE(uint32_t), NULL, 0, count}, pages);
}

// Returns the values, or null on failure.
static const char *read_values(Decoder *decoder, const StoredType *type, Section section)
{
    section.type = type->live;
    if (!tern_input_claim(&decoder->input, section.count, type->size, type->live->size, type->name)) {
        return NULL;
    }
    char *values = make_room(decoder, section.count * type->live->size);
    if (!tern_values_read(&decoder->converter, type, values, section.count)) {
        return NULL;
    }
    emit(decoder, section, values);
    return values;
}

static void read_off_bits(Decoder *decoder, size_t rows)
{
    const size_t words = block_count(rows);
    const unsigned char *bits = tern_input_take(&decoder->input, words * sizeof(uint64_t));
    uint64_t last = 0;
    if (bits && rows % BLOCK_ROWS) {
        memcpy(&last, bits + (words - 1) * sizeof last, sizeof last);
    }
    if (last >> rows % BLOCK_ROWS) {
        tern_input_fail(&decoder->input, "a row past the end of its table is disabled");
    }
    emit(decoder, (Section){SECTION_OFF, TERN_TYPE(uint64_t), NULL, 0, words}, bits);
}

static void read_stamps(Decoder *decoder, size_t rows)
{
    if (!tern_input_claim(&decoder->input, rows, 2, sizeof(RowStamps), "the change marks")) {
        return;
    }
    uint64_t *stamps = make_room(decoder, rows * sizeof(RowStamps));
    for (size_t i = 0; i < 2 * rows; i++) {
        stamps[i] = tern_input_number(&decoder->input, decoder->clock, "a change mark");
    }
    emit(decoder, (Section){SECTION_STAMPS, TERN_TYPE(uint64_t), NULL, 0, 2 * rows}, stamps);
}

static void note_parents(Decoder *decoder, const char *parents)
{
    for (size_t row = 0; row < decoder->rows.count; row++) {
        SlotState *slot = find_slot(decoder, decoder->rows.items[row]);
        memcpy(&slot->parent, parents + row * sizeof(TernParent), sizeof slot->parent);
        decoder->unlisted_children += !tern_entity_is_null(slot->parent);
    }
}

static void read_table(Decoder *decoder)
{
    const size_t scope = decoder->result.sections.count;
    read_handles(decoder, SECTION_TABLE, NULL);
    occupy_slots(decoder, true);
    const size_t rows = decoder->rows.count;
    if (rows == 0) {
        tern_input_fail(&decoder->input, "a table has no rows");
    }
    uint64_t key = 0;
    for (const StoredType *type;
         accept_tag(decoder, RECORD_COLUMN) && (type = tern_schema_pick(&decoder->schema, &decoder->input));) {
        if (type->live->kind != TERN_KIND_STRUCT || (type->live->flags & TERN_TYPE_BUNDLE)) {
            tern_input_fail(&decoder->input, "%s is not a component in this program", type->name);
        }
        once(decoder, RECORD_COLUMN, scope, type->live->id, type->name);
        tern_input_claim(&decoder->input, SPARE_ROWS, 0, type->live->size, type->name);
        key += tern_hash_u64(type->live->name_hash);
        const char *values = read_values(decoder, type, (Section){.kind = SECTION_COLUMN, .count = rows});
        if (values && type->live == TERN_TYPE(TernParent)) {
            note_parents(decoder, values);
        }
        if (accept_tag(decoder, RECORD_OFF)) {
            read_off_bits(decoder, rows);
        }
        if (accept_tag(decoder, RECORD_STAMPS)) {
            read_stamps(decoder, rows);
        }
    }
    once(decoder, RECORD_TABLE, 0, key, "the table of one set of components");
}

// Each child comes after its parent, unless that is a root. So there can be no cycle.
static void read_children(Decoder *decoder)
{
    read_handles(decoder, SECTION_CHILDREN, NULL);
    for (size_t i = 0; i < decoder->rows.count; i++) {
        const TernEntity entity = decoder->rows.items[i];
        SlotState *child = find_live_slot(decoder, entity);
        const SlotState *parent = child ? find_live_slot(decoder, child->parent) : NULL;
        const char *cause = !child || child->listed ? "is not alive, or comes twice"
                            : !parent               ? "has no living parent"
                            : !parent->listed && !tern_entity_is_null(parent->parent)
                                ? "comes before its parent, or is part of a cycle"
                                : NULL;
        if (cause) {
            tern_input_fail(&decoder->input, "the child %u:%u %s", entity.index, entity.generation, cause);
            return;
        }
        child->listed = true;
        decoder->unlisted_children--;
    }
    if (decoder->unlisted_children) {
        tern_input_fail(&decoder->input, "%zu entities have a parent but are not among the children",
                        decoder->unlisted_children);
    }
}

// The type of a record that may come once for each. Null if the next record is of another kind.
static const StoredType *accept_typed(Decoder *decoder, RecordTag tag)
{
    const StoredType *type = accept_tag(decoder, tag) ? tern_schema_pick(&decoder->schema, &decoder->input) : NULL;
    if (type) {
        once(decoder, tag, 0, type->live->id, type->name);
    }
    return type;
}

static uint64_t backlog_key(const StoredType *type, bool removals)
{
    return (uint64_t)type->live->id << 1 | removals;
}

static void read_resources_and_events(Decoder *decoder)
{
    Input *input = &decoder->input;
    for (const StoredType *type; (type = accept_typed(decoder, RECORD_RESOURCE));) {
        const uint64_t number = tern_input_number(input, decoder->schema.count, "the number of an owner");
        const TernType *owner = number ? decoder->schema.types[number - 1].live : NULL;
        read_values(decoder, type, (Section){.kind = SECTION_RESOURCE, .subject = owner, .count = 1});
    }
    for (const StoredType *type; (type = accept_typed(decoder, RECORD_EVENTS));) {
        const size_t count = (size_t)tern_input_number(input, UINT32_MAX, "a count");
        read_values(decoder, type, (Section){.kind = SECTION_EVENTS, .subject = type->live, .count = count});
        tern_map_set(&decoder->backlogs, backlog_key(type, false), count);
    }
    for (const StoredType *type; (type = accept_typed(decoder, RECORD_REMOVALS));) {
        read_handles(decoder, SECTION_REMOVALS, type->live);
        tern_map_set(&decoder->backlogs, backlog_key(type, true), decoder->rows.count);
    }
}

static void read_system(Decoder *decoder)
{
    Input *input = &decoder->input;
    const TernType *number = TERN_TYPE(uint64_t);
    const Renamer *renamer = &decoder->schema.renamer;
    const uint64_t stored = tern_input_number(input, UINT64_MAX, "a system's key");
    const uint64_t system = renamer->system ? renamer->system(renamer->user, stored) : stored;
    once(decoder, RECORD_SYSTEM, 0, system, "a system");
    uint64_t numbers[2];
    numbers[0] = tern_input_number(input, decoder->clock, "the clock at a system's last run");
    numbers[1] = tern_input_number(input, UINT32_MAX, "a system's demand for slots");
    emit(decoder, (Section){SECTION_SYSTEM, number, NULL, system, 2}, numbers);

    for (bool local; (local = accept_tag(decoder, RECORD_LOCAL)) || accept_tag(decoder, RECORD_READER);) {
        const StoredType *type = tern_schema_pick(&decoder->schema, input);
        const uint64_t key = tern_input_number(input, local ? TERN_MAX_PARAMS : 1, "the key of a local or a reader");
        if (type && local) {
            once(decoder, RECORD_LOCAL, system, key << 32 | type->live->id, "a local");
            read_values(decoder, type, (Section){.kind = SECTION_LOCAL, .key = key, .count = 1});
        } else if (type) {
            uint64_t backlog = 0;
            tern_map_get(&decoder->backlogs, backlog_key(type, key), &backlog);
            numbers[0] = tern_input_number(input, backlog, "a reader's count of unread events");
            numbers[1] = tern_input_number(input, INT64_MAX, "a reader's idle time");
            emit(decoder, (Section){SECTION_READER, number, type->live, key, 2}, numbers);
        }
    }
}

static void read_records(Decoder *decoder)
{
    expect_tag(decoder, RECORD_CLOCK, "the clock");
    decoder->clock = tern_input_number(&decoder->input, INT64_MAX, "the clock");
    emit(decoder, (Section){SECTION_CLOCK, TERN_TYPE(uint64_t), NULL, 0, 1}, &decoder->clock);
    expect_tag(decoder, RECORD_PAGES, "the pages");
    read_pages(decoder);
    expect_tag(decoder, RECORD_FREE, "the free list");
    read_handles(decoder, SECTION_FREE, NULL);
    occupy_slots(decoder, false);
    for (size_t tables = 1; accept_tag(decoder, RECORD_TABLE); tables++) {
        if (tables > STORED_MAX_TABLES) {
            tern_input_fail(&decoder->input, "there are more than %d tables", STORED_MAX_TABLES);
        }
        read_table(decoder);
    }
    expect_tag(decoder, RECORD_CHILDREN, "a table or the children");
    read_children(decoder);
    read_resources_and_events(decoder);
    while (accept_tag(decoder, RECORD_SYSTEM)) {
        read_system(decoder);
    }
    for (const StoredType *type; (type = accept_typed(decoder, RECORD_BLOB));) {
        const size_t size = tern_input_count(&decoder->input, 1, 1, "a blob's bytes");
        const unsigned char *bytes = tern_input_take(&decoder->input, size);
        emit(decoder, (Section){SECTION_BLOB, TERN_TYPE(uint8_t), type->live, 0, size}, bytes);
    }
    expect_tag(decoder, RECORD_END, "the end, or a record that may come before it");
    if (decoder->input.at != decoder->input.end) {
        tern_input_fail(&decoder->input, "there are bytes after the last record");
    }
}

static bool check_header(const char *name, const char *data, size_t size)
{
    StoredHeader header;
    if (size > TERN_MAX_SNAPSHOT_BYTES) {
        return tern_set_error("%s: it has %zu bytes, and the limit for a snapshot is 1 GiB", name, size);
    }
    if (size && memcmp(data, STORED_MAGIC, TERN_MIN(size, sizeof header.magic)) != 0) {
        return tern_set_error("%s: at byte 0: not a snapshot, which begins with " STORED_MAGIC, name);
    }
    if (size < sizeof header) {
        return tern_set_error("%s: at byte %zu: truncated inside the header", name, size);
    }
    memcpy(&header, data, sizeof header);
    if (header.version != STORED_VERSION) {
        return tern_set_error("%s: at byte 8: version %u, and this program reads version %d", name, header.version,
                              STORED_VERSION);
    }
    const size_t body_size = size - sizeof header;
    if (header.body_size != body_size) {
        return tern_set_error("%s: at byte 16: %s: the header promises %" PRIu64 " more bytes, and there are %zu", name,
                              header.body_size > body_size ? "truncated" : "too long", header.body_size, body_size);
    }
    return header.checksum == tern_crc32(data + sizeof header, body_size) ||
           tern_set_error("%s: at byte 12: damaged: the checksum does not match", name);
}

bool tern_snapshot_decode(TernSnapshot *snapshot, const char *name, const void *data, size_t size)
{
    return tern_snapshot_decode_renamed(snapshot, name, data, size, (Renamer){0});
}

bool tern_snapshot_decode_renamed(TernSnapshot *snapshot, const char *name, const void *data, size_t size,
                                  Renamer renamer)
{
    if (!check_header(name, data, size)) {
        return false;
    }
    const unsigned char *bytes = data;
    const size_t budget = (size_t)TERN_MIN(BASE_BUDGET + (uint64_t)size * BUDGET_PER_BYTE, INT32_MAX);
    Decoder decoder = {.input = {name, bytes, bytes + sizeof(StoredHeader), bytes + size, budget,
                                 tern_hash_u64(tern_clock_ns()), false}};
    decoder.schema.renamer = renamer;
    decoder.converter = (Converter){.input = &decoder.input, .schema = &decoder.schema, .lists = tern_world_create()};
    if (tern_schema_read(&decoder.schema, &decoder.input)) {
        read_records(&decoder);
    }
    TernSnapshot unwanted = decoder.input.failed ? decoder.result : *snapshot;
    if (!decoder.input.failed) {
        *snapshot = decoder.result;
    }
    tern_array_free(&unwanted.sections);
    tern_array_free(&unwanted.bytes);
    tern_world_destroy(decoder.converter.lists);
    tern_map_free(&decoder.converter.plans);
    tern_map_free(&decoder.converter.members);
    tern_arena_free(&decoder.schema.arena);
    tern_array_free(&decoder.items);
    tern_array_free(&decoder.rows);
    tern_free(decoder.slots);
    tern_map_free(&decoder.pages);
    tern_map_free(&decoder.seen);
    tern_map_free(&decoder.backlogs);
    return !decoder.input.failed;
}
