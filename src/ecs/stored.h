// The stored form of a snapshot, which docs/format-snapshots.md describes. Its numbers never change meaning.
#ifndef TERN_ECS_STORED_H
#define TERN_ECS_STORED_H

#include "core/crc.h"
#include "ecs/state.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "stored numbers are copied as they lie in memory");

#define STORED_MAGIC "TERNSNAP"

enum {
    STORED_VERSION = 1,
    STORED_MAX_TYPES = 65536,
    STORED_MAX_TABLES = 65536,
    STORED_MAX_FIELDS = 4096, // Of a struct, and members of an enum.
    STORED_MAX_NAME = 255,
    STORED_MAX_DEPTH = 32,
};

typedef struct StoredHeader {
    char magic[8];
    uint32_t version, checksum;
    uint64_t body_size;
} StoredHeader;

typedef enum StoredKind {
    STORED_STRUCT = 1,
    STORED_BOOL,
    STORED_CHAR,
    STORED_INT,
    STORED_UINT,
    STORED_FLOAT,
    STORED_ENUM,
    STORED_ENTITY,
    STORED_LIST,
    STORED_STRING,
    STORED_BYTES, // A type that has a size and no fields.
} StoredKind;

typedef enum RecordTag {
    RECORD_END,
    RECORD_CLOCK,
    RECORD_PAGES,
    RECORD_FREE,
    RECORD_TABLE,
    RECORD_COLUMN,
    RECORD_OFF,
    RECORD_STAMPS,
    RECORD_CHILDREN,
    RECORD_RESOURCE,
    RECORD_EVENTS,
    RECORD_REMOVALS,
    RECORD_SYSTEM,
    RECORD_LOCAL,
    RECORD_READER,
    RECORD_BLOB,
} RecordTag;

// stored_bytes.c

// Untrusted bytes. The first failure sets tern_error(); from then on every read gives zeros.
typedef struct Input {
    const char *name;
    const unsigned char *start, *at, *end;
    size_t budget; // The memory that decoding and restoring may still claim.
    uint64_t salt; // Mixed into the keys of maps, so that the bytes cannot be chosen to make them collide.
    bool failed;
} Input;

StoredKind tern_stored_kind(const TernType *type);

// Returns false.
bool tern_input_fail(Input *input, const char *format, ...) TERN_PRINTF(2, 3);
// The next `size` bytes, or null.
const unsigned char *tern_input_take(Input *input, size_t size);
uint64_t tern_input_number(Input *input, uint64_t most, const char *what);
int64_t tern_input_signed(Input *input);
// A count of things that each take at least `stored_size` of the bytes left, and `memory` of the budget.
size_t tern_input_count(Input *input, size_t stored_size, size_t memory, const char *what);
bool tern_input_claim(Input *input, size_t count, size_t stored_size, size_t memory, const char *what);

// stored_schema.c

typedef struct StoredType StoredType;

typedef struct StoredField {
    const char *name;
    const StoredType *type;
    size_t count;
    int64_t value; // Of an enum's member.
} StoredField;

struct StoredType {
    const char *name;
    const TernType *live; // Null unless records may name the type.
    StoredKind kind;
    size_t size; // The fewest bytes that a value takes.
    size_t depth;
    const StoredType *element;
    StoredField *fields;
    size_t field_count;
};

// Today's names for those of an older game.
typedef struct Renamer {
    // Null for what was dropped. `owner` is today's name of a struct or enum, or null for a type's own name.
    const char *(*name)(const void *user, const char *owner, const char *name);
    uint64_t (*system)(const void *user, uint64_t key);
    const void *user;
} Renamer;

typedef struct Schema {
    Renamer renamer; // May be zeros.
    TernArena arena;
    StoredType *types;
    size_t count;
} Schema;

bool tern_schema_read(Schema *schema, Input *input);
// Reads the number of a type that has a live twin. Null on failure.
const StoredType *tern_schema_pick(const Schema *schema, Input *input);

// stored_read.c

bool tern_snapshot_decode_renamed(TernSnapshot *snapshot, const char *name, const void *data, size_t size,
                                  Renamer renamer);

// stored_values.c

// Turns stored values into those of today's types.
typedef struct Converter {
    Input *input;
    Schema *schema;
    TernWorld *lists; // Holds the lists of what was read.
    TernMap plans, members;
} Converter;

// `values` has room for `count` of the type's live twin.
bool tern_values_read(Converter *converter, const StoredType *type, char *values, size_t count);

#endif
