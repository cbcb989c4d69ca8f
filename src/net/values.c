#include "net/values.h"

#include <tern/ecs/list.h>

enum {
    WORD = sizeof(uint32_t),
    MAX_LIST_BYTES = 1 << 20, // In memory, where an item may be far larger than on the wire.
};

static const float ROTATION_STEP = 1.0f / 16384;

uint64_t tern_layout_hash(const TernType *type)
{
    uint64_t hash = tern_hash_combine(tern_hash_combine(type->name_hash, type->kind), type->size);
    for (size_t i = 0; i < type->field_count; i++) {
        const TernField *field = &type->fields[i];
        hash = tern_hash_combine(tern_hash_combine(hash, tern_hash_text(field->name)), field->count);
        hash = tern_hash_combine(hash, tern_layout_hash(field->type));
    }
    for (size_t i = 0; i < type->member_count; i++) {
        hash = tern_hash_combine(hash, tern_hash_text(type->members[i].name));
        hash = tern_hash_combine(hash, (uint32_t)type->members[i].value);
    }
    return type->element ? tern_hash_combine(hash, tern_layout_hash(type->element)) : hash;
}

bool tern_value_is_sendable(const TernType *type, bool may_have_lists)
{
    if (type->flags & TERN_TYPE_HAS_OPAQUE) {
        return tern_set_error("%s cannot be sent: it has an opaque field", type->name);
    }
    if (!may_have_lists && (type->flags & TERN_TYPE_HAS_LISTS)) {
        return tern_set_error("%s cannot be sent like this: it has a list or a string; use an array", type->name);
    }
    return true;
}

static size_t padded(size_t size)
{
    return (size + WORD - 1) / WORD * WORD;
}

// Whether numbers, bools and enums are values that a receiver's code can rely on.
static bool are_sound(const ValueCodec *codec, const TernType *type, const uint8_t *bytes, size_t count)
{
    const bool checked = type->kind == TERN_KIND_BOOL ||
                         (!codec->lenient && (type->kind == TERN_KIND_FLOAT || type->kind == TERN_KIND_ENUM));
    for (size_t i = 0; checked && i < count; i++) {
        union {
            float single;
            double twice;
            int member;
        } value = {.twice = 0};
        memcpy(&value, bytes + i * type->size, TERN_MIN(type->size, sizeof value));
        if (type->kind == TERN_KIND_FLOAT) {
            if (!__builtin_isfinite(type->size == sizeof(float) ? value.single : value.twice)) {
                return tern_set_error("it is not a finite number");
            }
        } else if (value.member &&
                   (type->kind == TERN_KIND_BOOL ? value.member != 1 : !tern_enum_name(type, value.member))) {
            return tern_set_error("%d is no %s", value.member, type->name);
        }
    }
    return true;
}

static void wire_padded(Wire *wire, const void *data, size_t size)
{
    wire_bytes(wire, data, size);
    wire_bytes(wire, (const uint8_t[WORD]){0}, padded(size) - size);
}

static void wire_counted(Wire *wire, const char *text, size_t length)
{
    wire_word(wire, (uint32_t)length);
    wire_padded(wire, text, length);
}

static void wire_rounded(Wire *wire, const float *values, size_t count, float step)
{
    for (size_t i = 0; i < count; i++) {
        const double steps = (double)values[i] / step, limited = TERN_MAX(TERN_MIN(steps, INT32_MAX), -INT32_MAX);
        wire_word(wire, __builtin_isnan(steps) ? 0 : (uint32_t)(int32_t)(limited + (limited < 0 ? -0.5 : 0.5)));
    }
}

static bool is_rounded(const ValueCodec *codec, const TernType *type)
{
    return codec->precision > 0 && type->kind == TERN_KIND_FLOAT && type->size == sizeof(float);
}

static bool wire_values(const ValueCodec *codec, Wire *wire, const TernType *type, const char *values, size_t count);

bool tern_value_wire(const ValueCodec *codec, Wire *wire, const TernType *type, const void *value)
{
    if (type->kind == TERN_KIND_ENTITY && codec->id_of) {
        wire_word(wire, codec->id_of(codec->user, *(const TernEntity *)value));
    } else if (type->kind == TERN_KIND_STRING) {
        const char *text = tern_string_get(codec->lists, *(const TernString *)value);
        wire_counted(wire, text, strlen(text));
    } else if (type->kind == TERN_KIND_LIST) {
        const TernList list = *(const TernList *)value;
        if (list.count * type->element->size > MAX_LIST_BYTES) {
            return tern_set_error("it has more than %d KiB", MAX_LIST_BYTES >> 10);
        }
        wire_word(wire, list.count);
        return !list.count || wire_values(codec, wire, type->element, tern_list_data(codec->lists, list), list.count);
    } else if (codec->precision > 0 && type == TERN_TYPE(TernQuat)) {
        wire_rounded(wire, value, 4, ROTATION_STEP);
    } else if (is_rounded(codec, type)) {
        wire_rounded(wire, value, 1, codec->precision);
    } else if (!type->field_count) {
        wire_padded(wire, value, type->size);
        return are_sound(codec, type, value, 1);
    } else {
        for (const TernField *field = type->fields; field < type->fields + type->field_count; field++) {
            const char *at = (const char *)value + field->offset;
            if (field->type->kind == TERN_KIND_CHAR && field->count > 1) {
                wire_counted(wire, at, strnlen(at, field->count - 1));
            } else if (!wire_values(codec, wire, field->type, at, field->count)) {
                return tern_set_error("%s.%s: %s", type->name, field->name, tern_error());
            }
        }
    }
    return true;
}

static bool is_packed(const TernType *type)
{
    return type->kind != TERN_KIND_STRUCT && type->size < WORD;
}

static bool wire_values(const ValueCodec *codec, Wire *wire, const TernType *type, const char *values, size_t count)
{
    if (is_packed(type)) {
        wire_padded(wire, values, count * type->size);
        return are_sound(codec, type, (const uint8_t *)values, count);
    }
    for (size_t i = 0; i < count; i++) {
        if (!tern_value_wire(codec, wire, type, values + i * type->size)) {
            return false;
        }
    }
    return true;
}

static bool scan_plain(const ValueCodec *codec, Scan *scan, const TernType *type, void *values, size_t count)
{
    const uint8_t *bytes = scan_bytes(scan, padded(count * type->size));
    if (!bytes || !are_sound(codec, type, bytes, count)) {
        return scan_fail(scan);
    }
    memcpy(values, bytes, count * type->size);
    return true;
}

static bool scan_chars(Scan *scan, char *text, size_t size)
{
    const size_t length = scan_word(scan);
    const uint8_t *bytes = length < size ? scan_bytes(scan, padded(length)) : NULL;
    if (!bytes) {
        return scan_fail(scan);
    }
    memcpy(text, bytes, strnlen((const char *)bytes, length));
    return true;
}

static bool scan_string(const ValueCodec *codec, Scan *scan, TernString *string)
{
    const size_t length = scan_word(scan);
    const uint8_t *bytes = scan_bytes(scan, padded(length));
    if (bytes && length) {
        char *text = memcpy(tern_alloc(length + 1), bytes, length);
        tern_string_set(codec->lists, string, text);
        tern_free(text);
    }
    return bytes;
}

static bool scan_values(const ValueCodec *codec, Scan *scan, const TernType *type, char *values, size_t count)
{
    if (is_packed(type)) {
        return scan_plain(codec, scan, type, values, count);
    }
    for (size_t i = 0; i < count; i++) {
        if (!tern_value_scan(codec, scan, type, values + i * type->size)) {
            return false;
        }
    }
    return true;
}

static bool scan_list(const ValueCodec *codec, Scan *scan, const TernType *element, TernList *list)
{
    const size_t count = scan_word(scan);
    if (scan->failed || count > scan->left || count * element->size > MAX_LIST_BYTES) {
        return scan_fail(scan);
    }
    if (!count) {
        return true;
    }
    tern_list_append(codec->lists, list, NULL, count, element->size);
    return scan_values(codec, scan, element, tern_list_data(codec->lists, *list), count);
}

static float scan_rounded(Scan *scan, float step)
{
    return (float)((double)(int32_t)scan_word(scan) * step);
}

bool tern_value_scan(const ValueCodec *codec, Scan *scan, const TernType *type, void *value)
{
    if (type->kind == TERN_KIND_ENTITY && codec->entity_of) {
        *(TernEntity *)value = codec->entity_of(codec->user, scan_word(scan));
    } else if (type->kind == TERN_KIND_STRING) {
        return scan_string(codec, scan, value);
    } else if (type->kind == TERN_KIND_LIST) {
        return scan_list(codec, scan, type->element, value);
    } else if (codec->precision > 0 && type == TERN_TYPE(TernQuat)) {
        for (size_t i = 0; i < 4; i++) {
            ((float *)value)[i] = scan_rounded(scan, ROTATION_STEP);
        }
        *(TernQuat *)value = tern_quat_normalize(*(TernQuat *)value);
    } else if (is_rounded(codec, type)) {
        *(float *)value = scan_rounded(scan, codec->precision);
    } else if (!type->field_count) {
        return scan_plain(codec, scan, type, value, 1);
    } else {
        for (const TernField *field = type->fields; field < type->fields + type->field_count; field++) {
            char *at = (char *)value + field->offset;
            const bool text = field->type->kind == TERN_KIND_CHAR && field->count > 1;
            if (!(text ? scan_chars(scan, at, field->count)
                       : scan_values(codec, scan, field->type, at, field->count))) {
                return false;
            }
        }
    }
    return !scan->failed;
}
