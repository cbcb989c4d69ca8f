// Reading a reflected value over what it holds. After a failure the value still owns every list that was made for it.
#include "codec.h"

enum {
    LIST_OVERHEAD = 128, // About what the heap spends on a list besides its items.
    MOST_MEMBERS = 4096,
};

// Only a file that the engine wrote may be from a build with arrays of other lengths.
static bool is_written(const TernCodec *codec)
{
    return codec->written.by_hash.count > 0;
}

static int hex_digit(char c)
{
    const int letter = (c | 0x20) - 'a';
    return c >= '0' && c <= '9' ? c - '0' : letter >= 0 && letter < 6 ? letter + 10 : -1;
}

// False unless all of the text is pairs of digits.
static bool decode_hex(const char *text, size_t length, char *bytes)
{
    for (size_t i = 0; i < length; i += 2) {
        const int high = hex_digit(text[i]), low = hex_digit(text[i + 1]);
        if (high < 0 || low < 0) {
            return false;
        }
        bytes[i / 2] = (char)(high << 4 | low);
    }
    return true;
}

bool tern_read_hex(const TernYaml *node, Bytes *bytes)
{
    return (tern_yaml_text(node) && decode_hex(node->text, node->count, bytes_extend(bytes, node->count / 2))) ||
           tern_yaml_mismatch(node, "pairs of hexadecimal digits");
}

static bool read_whole(const TernYaml *node, const TernType *type, void *value)
{
    const uint64_t most = UINT64_MAX >> (64 - 8 * type->size);
    uint64_t bits = 0;
    const bool read = type->kind == TERN_KIND_INT || type->kind == TERN_KIND_ENUM
                          ? tern_yaml_int(node, -(int64_t)(most / 2) - 1, (int64_t)(most / 2), (int64_t *)&bits)
                          : tern_yaml_uint(node, most, &bits);
    memcpy(value, &bits, read ? type->size : 0);
    return read;
}

// The one name that is `text` or, failing that, ends with it after an underscore: "box" for TERN_SHAPE_BOX.
static bool match_name(const char *text, const char *const *names, size_t count, size_t *index)
{
    size_t endings = 0;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(names[i], text) == 0) {
            *index = i;
            return true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (tern_names_match(names[i], text)) {
            *index = i;
            return true;
        }
        const size_t length = strlen(names[i]), start = length - TERN_MIN(strlen(text), length);
        if (start && names[i][start - 1] == '_' && tern_names_match(names[i] + start, text)) {
            *index = i;
            endings++;
        }
    }
    return endings == 1;
}

static bool read_member(TernCodec *codec, const TernYaml *node, const TernType *type, void *value)
{
    if (!tern_yaml_expect(node, TERN_YAML_TEXT)) {
        return false;
    }
    if (node->text[0] == '-' || (node->text[0] >= '0' && node->text[0] <= '9')) {
        bool negative = false;
        if (tern_parse_whole(node->text, &negative, &(uint64_t){0})) {
            return read_whole(node, type, value);
        }
    }
    const char *name = tern_codec_rename(codec, type, node->text), *names[MOST_MEMBERS];
    size_t count = 0, index = 0;
    for (; count < TERN_MIN(type->member_count, MOST_MEMBERS); count++) {
        names[count] = type->members[count].name;
    }
    if (name && !match_name(name, names, count, &index) && !tern_yaml_choice(node, type->name, names, count, &index)) {
        return false;
    }
    memcpy(value, &(int64_t){name ? type->members[index].value : 0}, name ? type->size : 0);
    return true;
}

static bool read_items(TernCodec *codec, const TernYaml *node, const TernType *type, char *items, size_t count)
{
    bool fine = true;
    for (size_t i = 0; fine && i < count; i++) {
        fine = tern_codec_read(codec, &node->items[i], type, items + i * type->size);
    }
    return fine;
}

static bool read_list(TernCodec *codec, const TernYaml *node, const TernType *type, TernList *list)
{
    TERN_ASSERT(codec->lists, "a value with lists or strings needs a world");
    const TernType *element = type->element;
    const bool string = type->kind == TERN_KIND_STRING, text = string && node->kind == TERN_YAML_TEXT;
    const size_t count = text ? node->count : tern_yaml_count(node);
    if (!tern_yaml_expect(node, string && node->kind == TERN_YAML_MAP ? TERN_YAML_TEXT
                                : text                                ? node->kind
                                                                      : TERN_YAML_LIST) ||
        !tern_codec_claim(codec, node, count, element->size) ||
        !tern_codec_claim(codec, node, count > 0, LIST_OVERHEAD)) {
        return false;
    }
    tern_list_splice(codec->lists, list, element, 0, list->count);
    *list = tern_list_make(codec->lists, text ? node->text : NULL, count + (string && count), element->size);
    char *items = tern_list_data(codec->lists, *list);
    for (size_t i = 0; (element->flags & TERN_TYPE_HAS_DEFAULTS) && i < count; i++) {
        memcpy(items + i * element->size, element->defaults, element->size);
    }
    return text || read_items(codec, node, element, items, count);
}

// Whether the node has the form of several values of the type, as against one.
static bool is_array_of(const TernYaml *node, const TernType *type)
{
    return node->kind == TERN_YAML_LIST &&
           (!tern_type_is_vector(type) || !node->count || node->items[0].kind != TERN_YAML_TEXT);
}

static bool read_field(TernCodec *codec, const TernYaml *node, const TernField *field, char *value)
{
    value += field->offset;
    if (field->type->kind == TERN_KIND_OPAQUE) {
        return tern_yaml_fail_key(node, "%s is opaque, so a file cannot give it", field->name);
    }
    // A single value may have been an array, or become one. The form does not tell where one value is a list itself.
    const TernType *type = field->type;
    const bool resizes = is_written(codec) && node->kind != TERN_YAML_NULL && !type->read &&
                         type->kind != TERN_KIND_LIST && type->kind != TERN_KIND_STRING &&
                         type->kind != TERN_KIND_CHAR && (type->field_count != 1 || type == TERN_TYPE(TernAsset));
    if (resizes ? !is_array_of(node, type) : field->count == 1) {
        return tern_codec_read(codec, node, type, value);
    }
    if (field->type->kind == TERN_KIND_CHAR && node->kind <= TERN_YAML_TEXT) {
        if (node->count >= field->count) {
            return tern_yaml_fail(node, "%s has room for %zu bytes of text, and this has %u", field->name,
                                  field->count - 1, node->count);
        }
        memcpy(memset(value, 0, field->count), node->count ? node->text : "", node->count);
        return true;
    }
    if (!tern_yaml_expect(node, TERN_YAML_LIST)) {
        return false;
    }
    if (node->count > field->count && !is_written(codec)) {
        return tern_yaml_fail(node, "%s has room for %zu items, and this has %u", field->name, field->count,
                              node->count);
    }
    return read_items(codec, node, field->type, value, TERN_MIN(node->count, field->count));
}

static bool read_map(TernCodec *codec, const TernYaml *node, const TernType *type, char *value)
{
    bool fine = tern_yaml_expect(node, TERN_YAML_MAP);
    for (size_t i = 0; fine && i < node->count; i++) {
        const TernField *field = NULL;
        fine = tern_codec_field(codec, type, &node->items[i], &field) &&
               (!field || read_field(codec, &node->items[i], field, value));
    }
    return fine;
}

static bool read_turn(TernCodec *codec, const TernYaml *node, TernQuat *turn)
{
    TernVec3 degrees = {0, 0, 0};
    if (!tern_codec_read(codec, node, TERN_TYPE(TernVec3), &degrees)) {
        return false;
    }
    *turn = tern_quat_from_euler(tern_vec3_scale(degrees, TERN_DEGREES(1.0f)));
    return true;
}

static bool read_hex_color(const TernYaml *node, TernColor8 *color)
{
    const char *digits = node->kind == TERN_YAML_TEXT ? node->text + (node->text[0] == '#') : "";
    const size_t length = strlen(digits);
    color->a = 255;
    return ((length == 6 || length == 8) && decode_hex(digits, length, (char *)color)) ||
           tern_yaml_mismatch(node, "a colour such as [255, 128, 0] or, with its quotes, \"#ff8000\"");
}

static bool read_vector(TernCodec *codec, const TernYaml *node, const TernType *type, void *value)
{
    const bool bytes = type == TERN_TYPE(TernColor8), color = bytes || type == TERN_TYPE(TernColor);
    const TernType *part = type->fields[0].type;
    if (node->kind == TERN_YAML_MAP) {
        const TernYaml *degrees = type == TERN_TYPE(TernQuat) ? tern_yaml_get(node, "degrees") : NULL;
        return degrees && node->count == 1 ? read_turn(codec, degrees, value) : read_map(codec, node, type, value);
    }
    if (bytes && node->kind != TERN_YAML_LIST) {
        return read_hex_color(node, value);
    }
    if (node->kind == TERN_YAML_TEXT && !color && type != TERN_TYPE(TernQuat) && type != TERN_TYPE(TernDQuat)) {
        bool fine = true;
        for (size_t i = 0; fine && i < type->field_count; i++) {
            fine = tern_codec_read(codec, node, part, (char *)value + i * part->size);
        }
        return fine;
    }
    if (color && tern_yaml_count(node) == 3) {
        memcpy((char *)value + 3 * part->size, bytes ? (const void *)&(uint8_t){255} : &(float){1}, part->size);
    } else if (node->kind != TERN_YAML_LIST || (node->count != type->field_count && !is_written(codec))) {
        return tern_yaml_fail(node, "expected a list of %zu numbers for %.80s%s", type->field_count,
                              node->key ? node->key->text : type->name,
                              type == TERN_TYPE(TernQuat) ? ", or {degrees: [x, y, z]}" : "");
    }
    return read_items(codec, node, part, value, TERN_MIN(node->count, type->field_count));
}

// The shapes have the lowest ids.
static bool find_shape(const TernWorld *world, const char *text, TernAsset *shape)
{
    const char *name = NULL;
    for (TernAsset next = {1}; (name = tern_asset_name(world, next)) != NULL; next.id++) {
        if (tern_names_match(name, text)) {
            *shape = next;
            return true;
        }
    }
    return false;
}

char *tern_codec_path(const TernCodec *codec, const char *path)
{
    char *beside = codec->folder ? tern_path_join(codec->folder, path) : NULL;
    char *part = beside ? strrchr(beside, '#') : NULL;
    const TernFiles *files = tern_asset_files(codec->assets);
    bool found = beside && tern_files_find(files, beside, NULL);
    if (part && !found) {
        *part = '\0';
        found = tern_files_find(files, beside, NULL);
        *part = '#';
    }
    if (!found) {
        tern_free(beside);
    }
    return found ? beside : tern_text_copy(path);
}

static bool read_asset(TernCodec *codec, const TernYaml *node, TernAsset *asset)
{
    if (node->kind == TERN_YAML_NULL) {
        *asset = (TernAsset){0};
        return true;
    }
    if (node->kind != TERN_YAML_TEXT || node->count >= TERN_PATH_SIZE) {
        return tern_yaml_mismatch(node, "an asset's path");
    }
    if (!codec->assets) {
        return tern_yaml_fail(node, "an asset's path needs the world of an app that has the scene feature");
    }
    if (!find_shape(codec->assets, node->text, asset)) {
        char *path = tern_codec_path(codec, node->text);
        *asset = tern_asset(codec->assets, path);
        tern_free(path);
    }
    return true;
}

static bool read_struct(TernCodec *codec, const TernYaml *node, const TernType *type, char *value)
{
    const bool map = node->kind == TERN_YAML_MAP;
    if (tern_type_is_vector(type)) {
        return read_vector(codec, node, type, value);
    }
    if (type == TERN_TYPE(TernAsset) && !map) {
        return read_asset(codec, node, (TernAsset *)value);
    }
    if (type->size && !type->field_count && node->kind == TERN_YAML_TEXT) {
        return (node->count == 2 * type->size && decode_hex(node->text, node->count, value)) ||
               tern_yaml_fail(node, "expected %zu hexadecimal digits for %s", 2 * type->size, type->name);
    }
    // A struct of one field may be given as that field, and so may the struct behind a TERN_ALIAS.
    const TernField *only = type->field_count == 1 && node->kind != TERN_YAML_NULL ? type->fields : NULL;
    if (only && (!map || (only->type->field_count && strcmp(only->name, "value") == 0 && !is_written(codec) &&
                          !tern_yaml_get(node, "value")))) {
        return read_field(codec, node, only, value);
    }
    return read_map(codec, node, type, value);
}

static bool read_entity(TernCodec *codec, const TernYaml *node, TernEntity *entity)
{
    if (node->kind == TERN_YAML_NULL) {
        *entity = (TernEntity){0, 0};
        return true;
    }
    return codec->find_entity ? codec->find_entity(codec->user, node, entity) : tern_read_handle(node, entity);
}

bool tern_codec_read_fields(TernCodec *codec, const TernYaml *node, const TernType *type, void *value)
{
    if (!node) {
        return true;
    }
    switch (type->kind) {
    case TERN_KIND_FLOAT:
        return type->size == sizeof(float) ? tern_yaml_float(node, value) : tern_yaml_double(node, value);
    case TERN_KIND_BOOL:
        return tern_yaml_bool(node, value);
    case TERN_KIND_ENUM:
        return read_member(codec, node, type, value);
    case TERN_KIND_ENTITY:
        return read_entity(codec, node, value);
    case TERN_KIND_LIST:
    case TERN_KIND_STRING:
        return read_list(codec, node, type, value);
    case TERN_KIND_STRUCT:
        return read_struct(codec, node, type, value);
    default:
        return read_whole(node, type, value);
    }
}

bool tern_codec_read(TernCodec *codec, const TernYaml *node, const TernType *type, void *value)
{
    return node && type->read ? type->read(codec, node, value) : tern_codec_read_fields(codec, node, type, value);
}

// Works on a copy, so that a failure changes nothing.
static bool read_whole_or_not(TernCodec *codec, const TernYaml *node, const TernType *type, void *value)
{
    const bool lists = type->flags & TERN_TYPE_HAS_LISTS;
    TERN_ASSERT(codec->lists || !lists, "%s has lists or strings, so reading it needs a world", type->name);
    void *copy = memcpy(tern_realloc_aligned(NULL, 0, type->size + 1, type->alignment), value, type->size);
    if (lists) {
        tern_value_clone(codec->lists, type, copy);
    }
    const bool read = tern_codec_read(codec, node, type, copy);
    if (lists) {
        tern_value_free(codec->lists, type, read ? value : copy);
    }
    memcpy(value, copy, read ? type->size : 0);
    tern_free_aligned(copy);
    return read;
}

bool tern_value_read(TernWorld *world, const TernYaml *node, const TernType *type, void *value)
{
    TernCodec codec = tern_codec_begin(world);
    const bool read = read_whole_or_not(&codec, node, type, value);
    tern_codec_end(&codec);
    return read;
}

bool tern_value_load(TernWorld *world, const char *path, const TernType *type, void *value)
{
    static const char *const keys[] = {"tern_value", "version", "value", "types"};
    TernYaml *root = tern_yaml_load(NULL, path, TERN_MAX_SAVE_BYTES);
    const bool bare = !tern_yaml_get(root, keys[0]);
    TernCodec codec = tern_codec_begin(world);
    codec.version = 0;
    tern_codec_note_written(&codec, bare ? NULL : tern_yaml_get(root, "types"));
    const bool read = root &&
                      (bare || (tern_codec_read_versions(&codec, root, keys[0]) &&
                                tern_yaml_check_keys(root, keys, TERN_COUNT(keys)))) &&
                      read_whole_or_not(&codec, bare ? root : tern_yaml_get(root, "value"), type, value);
    tern_codec_end(&codec);
    tern_yaml_destroy(root);
    return read;
}
