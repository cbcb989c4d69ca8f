// Encoding a snapshot.
#include "ecs/stored.h"

typedef struct Entry {
    const TernType *type;
    size_t depth;
    bool named; // By a record, so a reader must know it.
    bool plain; // Stored just as it lies in memory.
} Entry;

typedef struct Writer {
    Bytes out;
    TERN_ARRAY(Entry) entries; // Each after those it is made of.
    TernMap numbers;           // From a type's id to its entry.
    const char *lists;         // The snapshot's next unread list items.
} Writer;

static void put_bytes(Writer *writer, const void *bytes, size_t size)
{
    copy_item(bytes_extend(&writer->out, size), bytes, size);
}

static void put_number(Writer *writer, uint64_t number)
{
    tern_array_reserve(&writer->out, writer->out.count + 10);
    for (; number >= 0x80; number >>= 7) {
        writer->out.items[writer->out.count++] = (char)(number | 0x80);
    }
    writer->out.items[writer->out.count++] = (char)number;
}

static void put_signed(Writer *writer, int64_t number)
{
    put_number(writer, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
}

static bool put_name(Writer *writer, const char *name)
{
    const size_t length = strlen(name);
    put_number(writer, length);
    put_bytes(writer, name, length);
    return length <= STORED_MAX_NAME;
}

static size_t enter(Writer *writer, const TernType *type)
{
    uint64_t number = 0;
    if (tern_map_get(&writer->numbers, type->id, &number)) {
        return (size_t)number;
    }
    Entry entry = {type, 1, false, type->kind != TERN_KIND_BOOL && !(type->flags & TERN_TYPE_HAS_LISTS)};
    size_t packed = 0;
    for (size_t i = 0; i < type->field_count + (type->kind == TERN_KIND_LIST); i++) {
        const bool field = i < type->field_count;
        const size_t part = enter(writer, field ? type->fields[i].type : type->element);
        entry.depth = TERN_MAX(entry.depth, writer->entries.items[part].depth + 1);
        entry.plain &= writer->entries.items[part].plain;
        packed += field ? type->fields[i].type->size * type->fields[i].count : 0;
    }
    entry.plain &= type->field_count == 0 || packed == type->size;
    tern_map_set(&writer->numbers, type->id, writer->entries.count);
    tern_array_push(&writer->entries, entry);
    return writer->entries.count - 1;
}

static bool put_type(Writer *writer, const Entry *entry)
{
    const TernType *type = entry->type;
    const StoredKind kind = tern_stored_kind(type);
    bool fits = put_name(writer, type->name);
    put_number(writer, kind);
    put_number(writer, entry->named);
    if (kind == STORED_STRUCT) {
        put_number(writer, type->field_count);
        for (size_t i = 0; i < type->field_count; i++) {
            fits &= put_name(writer, type->fields[i].name);
            put_number(writer, enter(writer, type->fields[i].type));
            put_number(writer, type->fields[i].count);
        }
    } else if (kind == STORED_LIST) {
        put_number(writer, enter(writer, type->element));
    } else if (kind != STORED_STRING) {
        put_number(writer, type->size);
    }
    if (kind == STORED_ENUM) {
        put_number(writer, type->member_count);
        for (size_t i = 0; i < type->member_count; i++) {
            fits &= put_name(writer, type->members[i].name);
            put_signed(writer, type->members[i].value);
        }
    }
    return (fits && entry->depth <= STORED_MAX_DEPTH && type->field_count + type->member_count <= STORED_MAX_FIELDS) ||
           tern_set_error("cannot store %s: the limits are names of %d bytes, %d fields and %d levels of nesting",
                          type->name, STORED_MAX_NAME, STORED_MAX_FIELDS, STORED_MAX_DEPTH);
}

static bool put_schema(Writer *writer, const TernSnapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->sections.count; i++) {
        const Section *section = &snapshot->sections.items[i].section;
        const bool typed =
            section->kind == SECTION_COLUMN || section->kind == SECTION_RESOURCE || section->kind == SECTION_LOCAL;
        const TernType *named[] = {typed ? section->type : NULL, section->subject};
        for (size_t k = 0; k < TERN_COUNT(named); k++) {
            if (named[k]) {
                const size_t number = enter(writer, named[k]);
                writer->entries.items[number].named = true;
            }
        }
    }
    put_number(writer, writer->entries.count);
    for (size_t i = 0; i < writer->entries.count; i++) {
        if (!put_type(writer, &writer->entries.items[i])) {
            return false;
        }
    }
    return writer->entries.count <= STORED_MAX_TYPES ||
           tern_set_error("cannot store more than %d types", STORED_MAX_TYPES);
}

static void put_values(Writer *writer, const TernType *type, const char *values, size_t count);

static void put_list(Writer *writer, const TernType *type, const char *site)
{
    TernList list;
    memcpy(&list, site, sizeof list);
    const char *items = writer->lists;
    writer->lists += list.count * type->element->size;
    if (type->kind == TERN_KIND_STRING) {
        const size_t length = list.count ? list.count - 1 : 0;
        put_number(writer, length);
        put_bytes(writer, items, length);
    } else {
        put_number(writer, list.count);
        put_values(writer, type->element, items, list.count);
    }
}

static void put_values(Writer *writer, const TernType *type, const char *values, size_t count)
{
    const bool scalar = type->kind != TERN_KIND_STRUCT && !type->element;
    if (scalar ? type->kind != TERN_KIND_BOOL : writer->entries.items[enter(writer, type)].plain) {
        put_bytes(writer, values, count * type->size);
        return;
    }
    for (size_t i = 0; i < count; i++, values += type->size) {
        if (type->kind == TERN_KIND_BOOL) {
            put_number(writer, *values != 0);
        } else if (type->element) {
            put_list(writer, type, values);
        }
        for (size_t k = 0; k < type->field_count; k++) {
            put_values(writer, type->fields[k].type, values + type->fields[k].offset, type->fields[k].count);
        }
    }
}

static void put_handles(Writer *writer, const char *items, size_t count)
{
    put_number(writer, count);
    TernEntity entity = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const int64_t previous = entity.index;
        memcpy(&entity, items + i * sizeof entity, sizeof entity);
        put_signed(writer, entity.index - previous);
        put_number(writer, entity.generation);
    }
}

static void put_numbers(Writer *writer, const Section *section, const char *items)
{
    for (size_t i = 0; i < section->count; i++) {
        uint64_t number = 0;
        copy_item(&number, items + i * section->type->size, TERN_MIN(section->type->size, sizeof number));
        put_number(writer, number);
    }
}

static void put_head(Writer *writer, RecordTag tag, const TernType *type)
{
    put_number(writer, tag);
    if (type) {
        put_number(writer, enter(writer, type));
    }
}

static void put_record(Writer *writer, const Section *section, const char *items)
{
    const SectionKind kind = section->kind;
    writer->lists = items + section->count * section->type->size;
    switch (kind) {
    case SECTION_CLOCK:
    case SECTION_STAMPS:
        put_head(writer, kind == SECTION_CLOCK ? RECORD_CLOCK : RECORD_STAMPS, NULL);
        put_numbers(writer, section, items);
        break;
    case SECTION_PAGES:
        put_head(writer, RECORD_PAGES, NULL);
        put_number(writer, section->count);
        put_numbers(writer, section, items);
        break;
    case SECTION_FREE:
    case SECTION_TABLE:
    case SECTION_CHILDREN:
        put_number(writer, kind == SECTION_FREE ? RECORD_FREE : kind == SECTION_TABLE ? RECORD_TABLE : RECORD_CHILDREN);
        put_handles(writer, items, section->count);
        break;
    case SECTION_COLUMN:
        put_head(writer, RECORD_COLUMN, section->type);
        put_values(writer, section->type, items, section->count);
        break;
    case SECTION_OFF:
        put_head(writer, RECORD_OFF, NULL);
        put_values(writer, section->type, items, section->count);
        break;
    case SECTION_RESOURCE:
        put_head(writer, RECORD_RESOURCE, section->type);
        put_number(writer, section->subject ? enter(writer, section->subject) + 1 : 0);
        put_values(writer, section->type, items, 1);
        break;
    case SECTION_EVENTS:
    case SECTION_BLOB:
        put_head(writer, kind == SECTION_EVENTS ? RECORD_EVENTS : RECORD_BLOB, section->subject);
        put_number(writer, section->count);
        put_values(writer, section->type, items, section->count);
        break;
    case SECTION_REMOVALS:
        put_head(writer, RECORD_REMOVALS, section->subject);
        put_handles(writer, items, section->count);
        break;
    case SECTION_SYSTEM:
    case SECTION_READER:
        put_head(writer, kind == SECTION_SYSTEM ? RECORD_SYSTEM : RECORD_READER, section->subject);
        put_number(writer, section->key);
        put_numbers(writer, section, items);
        break;
    case SECTION_LOCAL:
        put_head(writer, RECORD_LOCAL, section->type);
        put_number(writer, section->key);
        put_values(writer, section->type, items, 1);
        break;
    }
}

static bool put_body(Writer *writer, const TernSnapshot *snapshot)
{
    if (!put_schema(writer, snapshot)) {
        return false;
    }
    for (size_t i = 0, tables = 0; i < snapshot->sections.count; i++) {
        const StoredSection *stored = &snapshot->sections.items[i];
        tables += stored->section.kind == SECTION_TABLE;
        if (tables > STORED_MAX_TABLES) {
            return tern_set_error("cannot store more than %d tables", STORED_MAX_TABLES);
        }
        put_record(writer, &stored->section, snapshot->bytes.items + stored->offset);
    }
    put_number(writer, RECORD_END);
    return writer->out.count <= TERN_MAX_SNAPSHOT_BYTES ||
           tern_set_error("cannot store a snapshot of %zu bytes; the limit is 1 GiB", writer->out.count);
}

void *tern_snapshot_encode(const TernSnapshot *snapshot, size_t *size)
{
    TERN_ASSERT(snapshot->sections.count, "the snapshot is empty; call tern_snapshot_take first");
    Writer writer = {0};
    StoredHeader header = {.version = STORED_VERSION};
    put_bytes(&writer, &header, sizeof header);
    if (put_body(&writer, snapshot)) {
        memcpy(header.magic, STORED_MAGIC, sizeof header.magic);
        header.body_size = writer.out.count - sizeof header;
        header.checksum = tern_crc32(writer.out.items + sizeof header, writer.out.count - sizeof header);
        memcpy(writer.out.items, &header, sizeof header);
    } else {
        tern_array_free(&writer.out);
    }
    tern_array_free(&writer.entries);
    tern_map_free(&writer.numbers);
    *size = writer.out.count;
    return writer.out.items;
}
