// Reading a save into a snapshot. tern_snapshot_restore trusts what it is given, so all that it relies on is checked.
#ifndef TERN_SAVE_SAVE_READ_H
#define TERN_SAVE_SAVE_READ_H

#include "codec.h"

typedef struct ReadColumn {
    const TernType *type;
    char *values;
    TernBitset off;
    RowStamps *stamps; // Null until the file gives one.
} ReadColumn;

// The entities that have one set of components, in the file's order.
typedef struct ReadTable {
    EntityArray rows;
    size_t capacity, column_count;
    ReadColumn columns[];
} ReadTable;

typedef struct ReadEntity {
    ReadTable *table;
    uint32_t row;
    bool listed; // Among the children.
} ReadEntity;

#define FREE_SLOT UINT32_MAX

// An entry of a map, or an item of a list, that names a type.
typedef struct Typed {
    const TernType *type;
    const TernYaml *node;
} Typed;

typedef struct SaveReader {
    TernCodec codec;
    TernSnapshot result;
    uint64_t clock;
    uint64_t salt; // Mixed into the keys of maps, so that a file cannot choose them to collide.

    TERN_ARRAY(uint32_t) pages;
    TernMap page_places;        // Into `slots`.
    TERN_ARRAY(uint32_t) slots; // 0 if unused, FREE_SLOT, or 1 more than the entity's number.
    TERN_ARRAY(ReadEntity) entities;
    TERN_ARRAY(ReadTable *) tables;
    TernMap table_by_key;
    TernBitset settled; // The resources that the save has, or says that it lacks.

    TERN_ARRAY(Typed) parts;
    EntityArray handles;
    TernArena scratch;
} SaveReader;

static inline void emit_section(SaveReader *reader, Section section, const void *items)
{
    tern_snapshot_append(&reader->result, reader->codec.lists->store, &section, items);
}

// save_read_entities.c

// Emits the sections from the pages to the children.
bool tern_save_read_entities(SaveReader *reader, const TernYaml *entities, const TernYaml *state);
void tern_save_free_entities(SaveReader *reader);

// save_read.c

// Fails at the node's key unless the type is simulation data.
bool tern_check_simulation_type(const TernYaml *node, const TernType *type);

#endif
