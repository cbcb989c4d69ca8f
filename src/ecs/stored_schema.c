// Reading the types that a stored snapshot describes, and finding their twins in this program.
#include "ecs/stored.h"

static const char *read_name(Schema *schema, Input *input)
{
    const size_t length = (size_t)tern_input_number(input, STORED_MAX_NAME, "the length of a name");
    const unsigned char *bytes = tern_input_take(input, length);
    char *name = tern_arena_alloc(&schema->arena, length + 1, 1);
    for (size_t i = 0; bytes && i < length; i++) {
        // Names end up in messages.
        if (bytes[i] < ' ' || bytes[i] == 0x7f) {
            tern_input_fail(input, "a name holds a control character");
        }
        name[i] = (char)bytes[i];
    }
    return name;
}

// A dropped field gets a name that nothing has. Other names stay, for the error if they are needed.
static const char *read_renamed(Schema *schema, Input *input, const StoredType *owner)
{
    const Renamer *renamer = &schema->renamer;
    const char *name = read_name(schema, input);
    const char *today = renamer->name ? renamer->name(renamer->user, owner ? owner->name : NULL, name) : name;
    return today ? today : owner && owner->kind == STORED_STRUCT ? "" : name;
}

// Only earlier types can be parts, so none contains itself.
static const StoredType *read_part(Schema *schema, Input *input, StoredType *whole)
{
    const uint64_t number = tern_input_number(input, UINT64_MAX, "a type's number");
    if (number >= schema->count) {
        tern_input_fail(input, "%s is made of a type that does not come before it", whole->name);
        return whole;
    }
    whole->depth = TERN_MAX(whole->depth, schema->types[number].depth + 1);
    if (whole->depth > STORED_MAX_DEPTH) {
        tern_input_fail(input, "%s nests more than %d deep", whole->name, STORED_MAX_DEPTH);
    }
    return &schema->types[number];
}

static void read_fields(Schema *schema, Input *input, StoredType *type)
{
    const size_t count = (size_t)tern_input_number(input, STORED_MAX_FIELDS, "the number of fields");
    type->field_count = tern_input_claim(input, count, 2, sizeof(StoredField), "the fields") ? count : 0;
    type->fields = TERN_ARENA_NEW(&schema->arena, StoredField, type->field_count);
    for (size_t i = 0; i < type->field_count && !input->failed; i++) {
        StoredField *field = &type->fields[i];
        field->name = read_renamed(schema, input, type);
        if (type->kind == STORED_ENUM) {
            field->value = tern_input_signed(input);
            continue;
        }
        field->type = read_part(schema, input, type);
        field->count = (size_t)tern_input_number(input, TERN_MAX_SNAPSHOT_BYTES, "the length of an array");
        if (!field->count || field->type->size > (TERN_MAX_SNAPSHOT_BYTES - type->size) / field->count) {
            tern_input_fail(input, "%s.%s is an array of no items, or of more than 1 GiB", type->name, field->name);
        } else {
            type->size += field->type->size * field->count;
        }
    }
}

static bool size_suits(StoredKind kind, size_t size)
{
    switch (kind) {
    case STORED_BOOL:
    case STORED_CHAR:
        return size == 1;
    case STORED_INT:
    case STORED_UINT:
    case STORED_ENUM:
        return size == 1 || size == 2 || size == 4 || size == 8;
    case STORED_FLOAT:
        return size == 4 || size == 8;
    case STORED_ENTITY:
        return size == sizeof(TernEntity);
    default:
        return kind == STORED_BYTES && size > 0;
    }
}

// Returns whether records may name it.
static bool read_type(Schema *schema, Input *input, StoredType *type)
{
    type->name = read_renamed(schema, input, NULL);
    type->kind = (StoredKind)tern_input_number(input, STORED_BYTES, "a type's kind");
    type->depth = 1;
    const bool named = tern_input_number(input, 1, "a type's flag");
    if (type->kind == STORED_LIST || type->kind == STORED_STRING) {
        type->element = type->kind == STORED_LIST ? read_part(schema, input, type) : NULL;
        type->size = 1;
    } else if (type->kind != STORED_STRUCT) {
        type->size = (size_t)tern_input_number(input, TERN_MAX_SNAPSHOT_BYTES, "a type's size");
        if (!size_suits(type->kind, type->size)) {
            tern_input_fail(input, "%s cannot be of kind %d with %zu bytes", type->name, (int)type->kind, type->size);
        }
    }
    if (type->kind == STORED_STRUCT || type->kind == STORED_ENUM) {
        read_fields(schema, input, type);
    }
    return named;
}

bool tern_schema_read(Schema *schema, Input *input)
{
    size_t count = (size_t)tern_input_number(input, STORED_MAX_TYPES, "the number of types");
    count = tern_input_claim(input, count, 3, sizeof(StoredType), "the types") ? count : 0;
    schema->types = TERN_ARENA_NEW(&schema->arena, StoredType, count);

    TernText unknown = {0};
    for (; schema->count < count && !input->failed; schema->count++) {
        StoredType *type = &schema->types[schema->count];
        if (!read_type(schema, input, type) || input->failed) {
            continue;
        }
        type->live = tern_stored_type_find(type->name);
        if (!type->live && unknown.count < TERN_LOG_MESSAGE_SIZE) {
            tern_text_append(&unknown, "%s%s", unknown.count ? ", " : "", type->name);
        }
        if (type->live && (type->live->flags & (OUTSIDE_SIMULATION | TERN_TYPE_HAS_OPAQUE))) {
            tern_input_fail(input, "%s is not simulation data in this program", type->name);
        }
    }
    if (unknown.items) {
        tern_input_fail(input, "unknown types, which no code of this program uses: %s", unknown.items);
    }
    tern_array_free(&unknown);
    return !input->failed;
}

const StoredType *tern_schema_pick(const Schema *schema, Input *input)
{
    const uint64_t number = tern_input_number(input, UINT64_MAX, "a type's number");
    if (input->failed || number >= schema->count || !schema->types[number].live) {
        tern_input_fail(input, "a record names a type that the schema does not offer");
        return NULL;
    }
    return &schema->types[number];
}
