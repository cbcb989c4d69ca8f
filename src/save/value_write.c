// Writing a reflected value.
#include "codec.h"

#include <stdio.h>

enum {
    SHORT_ARRAY = 16
};

bool tern_type_is_vector(const TernType *type)
{
    return type == TERN_TYPE(TernVec3) || type == TERN_TYPE(TernQuat) || type == TERN_TYPE(TernVec2) ||
           type == TERN_TYPE(TernVec4) || type == TERN_TYPE(TernDVec3) || type == TERN_TYPE(TernDQuat) ||
           type == TERN_TYPE(TernColor) || type == TERN_TYPE(TernColor8);
}

void tern_write_hex(TernYamlWriter *writer, const void *bytes, size_t size)
{
    char *text = tern_alloc(2 * size + 2);
    text[0] = text[2 * size + 1] = '"';
    for (size_t i = 0; i < 2 * size; i++) {
        text[i + 1] = "0123456789abcdef"[((const unsigned char *)bytes)[i / 2] >> (i % 2 ? 0 : 4) & 15];
    }
    tern_yaml_write_plain(writer, text, 2 * size + 2);
    tern_free(text);
}

static bool is_record(const TernType *type)
{
    return type->field_count && !tern_type_is_vector(type) && type != TERN_TYPE(TernAsset);
}

// What holds a list of records gets a line for each of them.
static TernYamlStyle style_of(const TernType *type)
{
    bool block = type->kind == TERN_KIND_LIST && is_record(type->element);
    for (size_t i = 0; !block && (type->flags & TERN_TYPE_HAS_LISTS) && i < type->field_count; i++) {
        block = style_of(type->fields[i].type) == TERN_YAML_BLOCK;
    }
    return block ? TERN_YAML_BLOCK : TERN_YAML_FLOW;
}

static void write_items(TernCodec *codec, const TernType *type, const char *items, size_t count, TernYamlStyle style)
{
    tern_yaml_begin_list(codec->writer, style);
    for (size_t i = 0; i < count; i++) {
        tern_codec_write(codec, type, items + i * type->size);
    }
    tern_yaml_end(codec->writer);
}

// Bytes that text could not give back, such as those after its end, are written as numbers.
static void write_chars(TernCodec *codec, const char *chars, size_t count, bool padded)
{
    const size_t length = count ? strnlen(chars, count) : 0;
    bool text = (padded ? length < count : length == count) && tern_yaml_is_text(chars, length);
    for (size_t i = length; text && i < count; i++) {
        text = chars[i] == '\0';
    }
    if (text) {
        tern_yaml_write_text(codec->writer, count ? chars : "");
    } else {
        write_items(codec, TERN_TYPE(char), chars, count, TERN_YAML_FLOW);
    }
}

static void write_list(TernCodec *codec, const TernType *type, TernList list)
{
    TERN_ASSERT(codec->lists || !list.count, "a value with lists or strings needs its world");
    const char *items = tern_list_data(codec->lists, list);
    if (type->kind == TERN_KIND_STRING) {
        write_chars(codec, items, list.count ? list.count - 1 : 0, false);
    } else {
        write_items(codec, type->element, items, list.count, style_of(type));
    }
}

static void write_whole(TernCodec *codec, const TernType *type, const unsigned char *value)
{
    const bool is_signed = type->kind == TERN_KIND_INT || type->kind == TERN_KIND_ENUM;
    uint64_t bits = is_signed && value[type->size - 1] >> 7 ? UINT64_MAX : 0;
    memcpy(&bits, value, type->size);
    const char *name = type->kind == TERN_KIND_ENUM ? tern_enum_name(type, (int)bits) : NULL;
    if (name) {
        tern_yaml_write_text(codec->writer, name);
    } else if (is_signed) {
        tern_yaml_write_int(codec->writer, (int64_t)bits);
    } else {
        tern_yaml_write_uint(codec->writer, bits);
    }
}

// One that this run has not named keeps its id.
static bool write_asset(TernCodec *codec, TernAsset asset)
{
    const char *name = asset.id && codec->assets ? tern_asset_name(codec->assets, asset) : NULL;
    if (name) {
        tern_yaml_write_text(codec->writer, name);
    } else if (!asset.id) {
        tern_yaml_write_null(codec->writer);
    }
    return name || !asset.id;
}

// How many of an array's items to write: the zeros that end a long one are left out, where they are the default too.
static size_t used_count(const TernCodec *codec, const TernField *field, const char *items)
{
    const size_t offset = (uintptr_t)items - (uintptr_t)codec->fresh.data, size = field->type->size;
    if (!codec->fresh.type || offset >= codec->fresh.type->size || field->count <= SHORT_ARRAY || size == 0) {
        return field->count;
    }
    const char *defaults = (const char *)codec->fresh.type->defaults + offset;
    size_t end = field->count * size;
    while (end && !items[end - 1] && !defaults[end - 1]) {
        end--;
    }
    return (end + size - 1) / size;
}

static bool differs(const TernCodec *codec, const TernField *field, const char *a, const char *b)
{
    if (!(field->type->flags & TERN_TYPE_HAS_LISTS)) {
        return memcmp(a + field->offset, b + field->offset, field->count * field->type->size) != 0;
    }
    return tern_field_hash(codec->lists->store, *field, (Source){a, 0}, 1, 0) !=
           tern_field_hash(codec->lists->store, *field, (Source){b, 0}, 1, 0);
}

// Fields that equal those of `base` are left out, unless that is null.
static void write_map(TernCodec *codec, const TernType *type, const char *value, const char *base, TernYamlStyle style)
{
    tern_yaml_begin_map(codec->writer, style);
    for (size_t i = 0; i < type->field_count; i++) {
        const TernField *field = &type->fields[i];
        if (field->type->kind == TERN_KIND_OPAQUE || (base && !differs(codec, field, value, base))) {
            continue;
        }
        tern_yaml_write_key(codec->writer, field->name);
        if (field->count == 1 && base) {
            tern_write_difference(codec, field->type, value + field->offset, base + field->offset);
        } else if (field->count == 1) {
            tern_codec_write(codec, field->type, value + field->offset);
        } else if (field->type->kind == TERN_KIND_CHAR) {
            write_chars(codec, value + field->offset, field->count, true);
        } else {
            write_items(codec, field->type, value + field->offset, used_count(codec, field, value + field->offset),
                        is_record(field->type) ? style : TERN_YAML_FLOW);
        }
    }
    tern_yaml_end(codec->writer);
}

void tern_write_difference(TernCodec *codec, const TernType *type, const void *value, const void *base)
{
    if (type->kind == TERN_KIND_STRUCT && is_record(type) && !type->write) {
        write_map(codec, type, value, base, style_of(type));
    } else {
        tern_codec_write(codec, type, value);
    }
}

// Returns false for what thousandths of a degree do not describe, such as a quaternion that is not of unit length.
static bool write_degrees(TernCodec *codec, TernQuat turn)
{
    const TernVec3 exact = tern_vec3_scale(tern_quat_to_euler(turn), 1000 / TERN_DEGREES(1.0f));
    const TernVec3 degrees = {tern_round(exact.x) / 1000 + 0.0f, tern_round(exact.y) / 1000 + 0.0f,
                              tern_round(exact.z) / 1000 + 0.0f};
    const TernQuat back = tern_quat_from_euler(tern_vec3_scale(degrees, TERN_DEGREES(1.0f)));
    const float sign = back.x * turn.x + back.y * turn.y + back.z * turn.z + back.w * turn.w < 0 ? -1.0f : 1.0f;
    const TernVec4 off = {back.x - sign * turn.x, back.y - sign * turn.y, back.z - sign * turn.z,
                          back.w - sign * turn.w};
    if (!(tern_vec4_length(off) < 1e-5f)) {
        return false;
    }
    tern_yaml_begin_map(codec->writer, TERN_YAML_FLOW);
    tern_yaml_write_key(codec->writer, "degrees");
    tern_codec_write(codec, TERN_TYPE(TernVec3), &degrees);
    tern_yaml_end(codec->writer);
    return true;
}

static void write_color(TernCodec *codec, TernColor8 color)
{
    char text[16];
    snprintf(text, sizeof text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    text[color.a == UINT8_MAX ? 7 : 9] = '\0';
    tern_yaml_write_text(codec->writer, text);
}

static void write_struct(TernCodec *codec, const TernType *type, const char *value)
{
    if (codec->for_people && type == TERN_TYPE(TernQuat) && write_degrees(codec, *(const TernQuat *)value)) {
        return;
    }
    if (codec->for_people && type == TERN_TYPE(TernColor8)) {
        write_color(codec, *(const TernColor8 *)value);
    } else if (tern_type_is_vector(type)) {
        write_items(codec, type->fields[0].type, value, type->field_count, TERN_YAML_FLOW);
    } else if (type->size && !type->field_count) {
        tern_write_hex(codec->writer, value, type->size);
    } else if (type != TERN_TYPE(TernAsset) || !write_asset(codec, *(const TernAsset *)value)) {
        write_map(codec, type, value, NULL, style_of(type));
    }
}

void tern_codec_write_fields(TernCodec *codec, const TernType *type, const void *value)
{
    switch (type->kind) {
    case TERN_KIND_FLOAT:
        if (type->size == sizeof(float)) {
            tern_yaml_write_float(codec->writer, *(const float *)value);
        } else {
            tern_yaml_write_double(codec->writer, *(const double *)value);
        }
        break;
    case TERN_KIND_BOOL:
        tern_yaml_write_bool(codec->writer, *(const unsigned char *)value != 0);
        break;
    case TERN_KIND_ENTITY:
        if (codec->write_entity) {
            codec->write_entity(codec, *(const TernEntity *)value);
        } else {
            tern_write_handle(codec->writer, *(const TernEntity *)value);
        }
        break;
    case TERN_KIND_LIST:
    case TERN_KIND_STRING:
        write_list(codec, type, *(const TernList *)value);
        break;
    case TERN_KIND_STRUCT:
        write_struct(codec, type, value);
        break;
    default:
        write_whole(codec, type, value);
    }
}

void tern_codec_write(TernCodec *codec, const TernType *type, const void *value)
{
    if (type->write) {
        type->write(codec, value);
    } else {
        tern_codec_write_fields(codec, type, value);
    }
}

// A value that stands alone has a line for each field.
static void write_alone(TernCodec *codec, const TernType *type, const void *value)
{
    if (is_record(type) && !type->write) {
        write_map(codec, type, value, NULL, TERN_YAML_BLOCK);
    } else {
        tern_codec_write(codec, type, value);
    }
}

void tern_value_write(const TernWorld *world, TernYamlWriter *writer, const TernType *type, const void *value)
{
    TernCodec codec = tern_codec_begin(world);
    codec.writer = writer;
    write_alone(&codec, type, value);
    tern_codec_end(&codec);
}

static void write_type(TernYamlWriter *writer, const TernType *type, TernBitset *done)
{
    if (tern_bitset_has(done, type->id)) {
        return;
    }
    tern_bitset_set(done, type->id);
    if ((type->kind == TERN_KIND_STRUCT && !tern_type_is_vector(type)) || type->kind == TERN_KIND_ENUM) {
        tern_yaml_write_key(writer, type->name);
        tern_yaml_begin_list(writer, TERN_YAML_FLOW);
        for (size_t i = 0; i < type->field_count; i++) {
            tern_yaml_write_text(writer, type->fields[i].name);
        }
        tern_yaml_end(writer);
    }
    for (size_t i = 0; i < type->field_count + (type->element != NULL); i++) {
        write_type(writer, i < type->field_count ? type->fields[i].type : type->element, done);
    }
}

void tern_write_types(TernYamlWriter *writer, const TernType *const *types, size_t count)
{
    TernBitset done = {0};
    tern_yaml_write_key(writer, "types");
    tern_yaml_begin_map(writer, TERN_YAML_BLOCK);
    for (size_t i = 0; i < count; i++) {
        write_type(writer, types[i], &done);
    }
    tern_yaml_end(writer);
    tern_bitset_free(&done);
}

bool tern_value_save(const TernWorld *world, const char *path, const TernType *type, const void *value)
{
    TernCodec codec = tern_codec_begin(world);
    codec.writer = tern_yaml_writer_create();
    tern_yaml_begin_map(codec.writer, TERN_YAML_BLOCK);
    tern_codec_write_versions(&codec, "tern_value");
    tern_yaml_write_key(codec.writer, "value");
    write_alone(&codec, type, value);
    tern_write_types(codec.writer, &type, 1);
    tern_yaml_end(codec.writer);
    size_t size = 0;
    char *text = tern_codec_finish(&codec, &size);
    return tern_write_made_text(path, text, size);
}
