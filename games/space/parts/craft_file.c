#include "craft_file.h"

#include <string.h>
#include <tern/io.h>

static const char *const JOINTS[] = {
    [SPACE_JOINT_BELOW] = "below", [SPACE_JOINT_ABOVE] = "above", [SPACE_JOINT_SIDE] = "side"};

typedef struct Reader {
    SpaceKinds kinds;
    const char *names[SPACE_MAX_KINDS];
    SpaceDesign design;
    const TernYaml *nodes[SPACE_MAX_PIECES];
    bool staged; ///< Some part states its stage.
} Reader;

static bool read_ring(const TernYaml *entry, SpacePiece *piece)
{
    static const char *const keys[] = {"symmetry", "height", "angle"};
    int64_t symmetry = 1;
    for (size_t i = 0; i < TERN_COUNT(keys) && piece->joint != SPACE_JOINT_SIDE; i++) {
        if (tern_yaml_get(entry, keys[i])) {
            return tern_yaml_fail_key(tern_yaml_get(entry, keys[i]), "only a part under \"side\" has a %s", keys[i]);
        }
    }
    const bool good = tern_yaml_int(tern_yaml_get(entry, "symmetry"), 1, SPACE_MAX_SYMMETRY, &symmetry) &&
                      tern_yaml_float(tern_yaml_get(entry, "height"), &piece->height) &&
                      tern_yaml_float(tern_yaml_get(entry, "angle"), &piece->angle);
    piece->symmetry = (uint32_t)symmetry;
    return good;
}

static bool read_piece(Reader *reader, const TernYaml *entry, SpacePiece *piece)
{
    static const char *const keys[] = {"part", "stage", "symmetry", "height", "angle", "above", "below", "side"};
    const bool plain = tern_yaml_kind(entry) == TERN_YAML_TEXT;
    const TernYaml *name = plain ? entry : tern_yaml_get(entry, "part");
    size_t kind = 0;
    int64_t stage = 0;
    if (!plain && !tern_yaml_check_keys(entry, keys, TERN_COUNT(keys))) {
        return false;
    }
    if (tern_yaml_kind(name) == TERN_YAML_NULL) {
        return tern_yaml_fail(entry, "expected a part's name, or a map with \"part\"");
    }
    if (!tern_yaml_choice(name, "part", reader->names, reader->kinds.count, &kind) ||
        !tern_yaml_int(tern_yaml_get(entry, "stage"), 0, SPACE_MAX_STAGES, &stage)) {
        return false;
    }
    space_copy_name(piece->part, reader->names[kind]);
    piece->stage = (uint32_t)stage;
    reader->staged |= tern_yaml_get(entry, "stage") != NULL;
    return read_ring(entry, piece);
}

// On a side each entry hangs on `parent`. Otherwise each hangs on the one before it.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the YAML
static bool read_list(Reader *reader, const TernYaml *list, uint32_t parent, SpaceJoint joint)
{
    if (!tern_yaml_expect(list, TERN_YAML_LIST)) {
        return false;
    }
    for (size_t i = 0; i < tern_yaml_count(list); i++) {
        const TernYaml *entry = tern_yaml_at(list, i);
        const uint32_t index = reader->design.count;
        if (index == SPACE_MAX_PIECES) {
            return tern_yaml_fail(entry, "a craft has at most %d entries", SPACE_MAX_PIECES);
        }
        reader->design.count++;
        reader->nodes[index] = entry;
        reader->design.pieces[index] = (SpacePiece){.parent = parent, .joint = joint};
        if (!read_piece(reader, entry, &reader->design.pieces[index])) {
            return false;
        }
        for (size_t k = 0; k < TERN_COUNT(JOINTS); k++) {
            if (!read_list(reader, tern_yaml_get(entry, JOINTS[k]), index, (SpaceJoint)k)) {
                return false;
            }
        }
        parent = joint == SPACE_JOINT_SIDE ? parent : index;
    }
    return true;
}

static bool read_name(const TernYaml *node, const char *path, char name[SPACE_NAME_SIZE])
{
    if (tern_yaml_kind(node) == TERN_YAML_NULL) {
        const char *file = tern_path_name(path);
        char *stem = tern_text_format("%.*s", (int)strcspn(file, "."), file);
        space_copy_name(name, stem);
        tern_free(stem);
        return true;
    }
    return tern_yaml_expect(node, TERN_YAML_TEXT) &&
           (space_copy_name(name, tern_yaml_text(node)) ||
            tern_yaml_fail(node, "a name has at most %d bytes", SPACE_NAME_SIZE - 1));
}

static bool read_root(Reader *reader, const char *path, const TernYaml *root)
{
    static const char *const keys[] = {"tern_craft", "name", "parts"};
    const TernYaml *stated = tern_yaml_get(root, "tern_craft");
    const TernYaml *parts = tern_yaml_get(root, "parts");
    int64_t version = 0;
    if (!stated) {
        return tern_yaml_fail(root, "not a craft file: one begins with \"tern_craft: %d\"", SPACE_CRAFT_VERSION);
    }
    if (!tern_yaml_int(stated, 1, INT32_MAX, &version)) {
        return false;
    }
    if (version > SPACE_CRAFT_VERSION) {
        return tern_yaml_fail(stated, "this is a craft file of version %d, and the game reads up to %d", (int)version,
                              SPACE_CRAFT_VERSION);
    }
    if (!tern_yaml_check_keys(root, keys, TERN_COUNT(keys)) ||
        !read_name(tern_yaml_get(root, "name"), path, reader->design.name) ||
        !read_list(reader, parts, 0, SPACE_JOINT_BELOW)) {
        return false;
    }
    if (reader->design.count == 0) {
        return tern_yaml_fail(parts ? parts : root, "a craft needs at least one part under \"parts\"");
    }
    SpaceLayout layout;
    if (!space_design_lay_out(reader->kinds, &reader->design, &layout)) {
        return tern_yaml_fail(reader->nodes[layout.fault], "%s", tern_error());
    }
    if (!reader->staged) {
        space_design_order_stages(reader->kinds, &reader->design);
    }
    return true;
}

bool space_craft_parse(SpaceKinds kinds, const char *path, const void *text, size_t size, SpaceDesign *design)
{
    if (size > SPACE_CRAFT_MAX_BYTES) {
        return tern_set_error("%s: a craft file has at most %d bytes", path, SPACE_CRAFT_MAX_BYTES);
    }
    Reader reader = {.kinds = kinds};
    for (size_t i = 0; i < kinds.count; i++) {
        reader.names[i] = kinds.items[i].name;
    }
    TernYaml *root = tern_yaml_parse(path, text, size);
    const bool good = root && read_root(&reader, path, root);
    tern_yaml_destroy(root);
    if (good) {
        *design = reader.design;
    }
    return good;
}

bool space_craft_load(SpaceKinds kinds, const TernFiles *files, const char *path, SpaceDesign *design)
{
    size_t size = 0;
    char *text = tern_files_read(files, path, SPACE_CRAFT_MAX_BYTES, &size);
    const bool good = text && space_craft_parse(kinds, path, text, size, design);
    tern_free(text);
    return good;
}

typedef struct Writer {
    TernYamlWriter *yaml;
    SpaceKinds kinds;
    const SpaceDesign *design;
} Writer;

static void write_fields(const Writer *writer, const SpacePiece *piece, bool staged, bool side)
{
    tern_yaml_write_key(writer->yaml, "part");
    tern_yaml_write_text(writer->yaml, piece->part);
    if (side && piece->symmetry != 1) {
        tern_yaml_write_key(writer->yaml, "symmetry");
        tern_yaml_write_uint(writer->yaml, piece->symmetry);
    }
    if (side && piece->height != 0) {
        tern_yaml_write_key(writer->yaml, "height");
        tern_yaml_write_float(writer->yaml, piece->height);
    }
    if (side && piece->angle != 0) {
        tern_yaml_write_key(writer->yaml, "angle");
        tern_yaml_write_float(writer->yaml, piece->angle);
    }
    if (staged) {
        tern_yaml_write_key(writer->yaml, "stage");
        tern_yaml_write_uint(writer->yaml, piece->stage);
    }
}

// Writes a piece as an entry of a list of `joint`, and in a stack those that follow it.
// NOLINTNEXTLINE(misc-no-recursion): SPACE_MAX_BRANCHING deep
static void write_entries(const Writer *writer, uint32_t index, SpaceJoint joint)
{
    const SpaceDesign *design = writer->design;
    const bool side = joint == SPACE_JOINT_SIDE;
    do {
        const SpacePiece *piece = &design->pieces[index];
        const bool staged = space_kind_is_staged(space_kind_named(writer->kinds, piece->part));
        uint32_t branches[TERN_COUNT(JOINTS)];
        for (size_t k = 0; k < TERN_COUNT(JOINTS); k++) {
            branches[k] = !side && k == (size_t)joint ? 0 : space_design_joined(design, index, (SpaceJoint)k);
        }
        const bool leaf = !branches[0] && !branches[1] && !branches[2];
        if (leaf && !staged && !side) {
            tern_yaml_write_text(writer->yaml, piece->part);
        } else {
            tern_yaml_begin_map(writer->yaml, leaf ? TERN_YAML_FLOW : TERN_YAML_BLOCK);
            write_fields(writer, piece, staged, side);
            for (size_t k = 0; k < TERN_COUNT(JOINTS); k++) {
                if (!branches[k]) {
                    continue;
                }
                tern_yaml_write_key(writer->yaml, JOINTS[k]);
                tern_yaml_begin_list(writer->yaml, TERN_YAML_BLOCK);
                for (uint32_t i = branches[k]; i < design->count; i++) {
                    if (design->pieces[i].parent == index && (size_t)design->pieces[i].joint == k) {
                        write_entries(writer, i, (SpaceJoint)k);
                    }
                }
                tern_yaml_end(writer->yaml);
            }
            tern_yaml_end(writer->yaml);
        }
        index = side ? 0 : space_design_joined(design, index, joint);
    } while (index);
}

char *space_craft_text(SpaceKinds kinds, const SpaceDesign *design)
{
    const Writer writer = {tern_yaml_writer_create(), kinds, design};
    tern_yaml_begin_map(writer.yaml, TERN_YAML_BLOCK);
    tern_yaml_write_key(writer.yaml, "tern_craft");
    tern_yaml_write_int(writer.yaml, SPACE_CRAFT_VERSION);
    tern_yaml_write_key(writer.yaml, "name");
    tern_yaml_write_text(writer.yaml, design->name);
    tern_yaml_write_key(writer.yaml, "parts");
    tern_yaml_begin_list(writer.yaml, TERN_YAML_BLOCK);
    write_entries(&writer, 0, SPACE_JOINT_BELOW);
    tern_yaml_end(writer.yaml);
    tern_yaml_end(writer.yaml);
    return tern_yaml_writer_finish(writer.yaml, NULL);
}
