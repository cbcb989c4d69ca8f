#include "glidos.h"

#include <nettle/md5.h>
#include <stdio.h>
#include <string.h>
#include <tern/core/log.h>
#include <tern/io/path.h>

#define IMAGES "PNG BMP JPG JPEG"

enum {
    ID_DIGITS = 32,
    PAGE_SIDE = 256,
    FOLDER_COST = 8, // As so many pictures, so that the limit also bounds the folders that are looked for.
};

typedef struct Reader {
    TombPack *pack;
    TernArena *arena;
    const char *fence; // No path of the pack may lead out of this folder.
    TernMap parts;
    size_t work;
    const char *file; // The text that is being read, what is left of it, and the line.
    char *rest;
    uint32_t line;
} Reader;

TombPageId tomb_page_id(const void *texels)
{
    struct md5_ctx md5;
    uint8_t digest[MD5_DIGEST_SIZE];
    md5_init(&md5);
    md5_update(&md5, (size_t)PAGE_SIDE * PAGE_SIDE, texels);
    md5_digest(&md5, sizeof digest, digest);
    TombPageId id;
    for (size_t i = 0; i < sizeof digest; i++) {
        snprintf(&id.text[2 * i], 3, "%02X", digest[i]);
    }
    return id;
}

static uint64_t place_of(const TombPageId *page, TombPageRect rect)
{
    return tern_hash_bytes(&rect, sizeof rect, tern_hash_bytes(page->text, ID_DIGITS, 0));
}

const char *tomb_pack_picture(const TombPack *pack, const TombPageId *page, TombPageRect rect)
{
    uint64_t index = 0;
    return tern_map_get(&pack->by_place, place_of(page, rect), &index) ? pack->pictures.items[index] : NULL;
}

// Names. Each of these gives what follows, or null.

static const char *after_id(const char *text, TombPageId *id)
{
    if (strspn(text, "0123456789ABCDEFabcdef") != ID_DIGITS) {
        return NULL;
    }
    *id = (TombPageId){""};
    for (size_t i = 0; i < ID_DIGITS; i++) {
        id->text[i] = (char)(text[i] >= 'a' ? text[i] - 'a' + 'A' : text[i]);
    }
    return text + ID_DIGITS;
}

static const char *after_number(const char *text, const char *before, uint16_t *number)
{
    if (!text || strncmp(text, before, strlen(before)) != 0) {
        return NULL;
    }
    text += strlen(before);
    const size_t digits = strspn(text, "0123456789");
    *number = 0;
    for (size_t i = 0; i < digits && i < 4; i++) {
        *number = (uint16_t)(*number * 10 + text[i] - '0');
    }
    return digits > 0 && digits <= 4 ? text + digits : NULL;
}

static const char *after_rect(const char *text, TombPageRect *rect)
{
    text = after_number(after_number(text, "(", &rect->x0), "--", &rect->x1);
    text = after_number(after_number(text, ")(", &rect->y0), "--", &rect->y1);
    return text && *text == ')' ? text + 1 : NULL;
}

// `word` is in upper case.
static const char *after_word(const char *text, const char *word)
{
    for (; *word; text++, word++) {
        if ((*text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text) != *word) {
            return NULL;
        }
    }
    return text + strspn(text, " \t");
}

// Lines.

// Trimmed, and neither empty nor a comment. Null at the end.
static const char *next_line(Reader *reader)
{
    while (*reader->rest) {
        char *line = reader->rest + strspn(reader->rest, " \t"), *end = line + strcspn(line, "\n");
        reader->rest = end + (*end != '\0');
        reader->line++;
        while (end > line && (end[-1] == ' ' || end[-1] == '\t')) {
            end--;
        }
        *end = '\0';
        if (*line && strncmp(line, "//", 2) != 0) {
            return line;
        }
    }
    return NULL;
}

static void fault(Reader *reader, const char *cause, const char *what)
{
    char *line = tern_text_format("%s:%u: %s: %.200s", reader->file, reader->line, cause, what);
    tomb_note(&reader->pack->faults, reader->arena, line);
    tern_free(line);
}

// Returns the text to free, or null after noting why it cannot be read.
static char *open_text(Reader *reader, const char *path)
{
    reader->file = path;
    reader->line = 0;
    reader->rest = tern_files_read_text(reader->pack->files, path, TOMB_PACK_MAX_TEXT_BYTES);
    if (!reader->rest) {
        tomb_note(&reader->pack->faults, reader->arena, tern_error());
    }
    return reader->rest;
}

static void need(Reader *reader, const char *path)
{
    if (!tern_map_get(&reader->parts, tern_path_hash(path), NULL)) {
        tern_map_set(&reader->parts, tern_path_hash(path), 0);
        tern_array_push(&reader->pack->parts, path);
    }
}

static bool spend(Reader *reader, size_t cost)
{
    reader->work += cost;
    return reader->work <= TOMB_PACK_MAX_PICTURES;
}

// Null, with a fault, if it leaves the pack. A slash at the start means nothing.
static const char *path_from(Reader *reader, const char *folder, const char *path)
{
    char *joined = strlen(path) < TERN_PATH_SIZE ? tern_path_join(folder, path + strspn(path, "/\\")) : NULL;
    const char *found = tomb_keep(reader->arena, joined);
    if (!found || strlen(found) >= TERN_PATH_SIZE || !tomb_lies_in(found, reader->fence)) {
        fault(reader, "this path leads out of the pack", path);
        return NULL;
    }
    return found;
}

// Pictures.

// The image at the end of a chain of links, or null.
static const char *follow(Reader *reader, const char *path, const char *root)
{
    for (int hops = 0; spend(reader, 1); hops++) {
        const char *extension = tomb_source_file(reader->arena, path, 0).extension;
        if (hops > 0 && !tern_files_find(reader->pack->files, path, NULL)) {
            fault(reader, "there is no such file", path);
            return NULL;
        }
        if (tomb_is_among(extension, IMAGES)) {
            need(reader, path);
            return path;
        }
        if (strcmp(extension, "TXT") != 0 || hops == TOMB_PACK_MAX_LINKS) {
            fault(reader, hops == TOMB_PACK_MAX_LINKS ? "too many links, or a ring of them" : "this is no image", path);
            return NULL;
        }
        char *text = open_text(reader, path);
        const char *line = text ? next_line(reader) : NULL, *target = line ? after_word(line, "TLNK:") : NULL;
        if (target) {
            need(reader, path);
        } else if (text) {
            fault(reader, "expected \"TLNK: path\", not", line ? line : "an empty file");
        }
        path = target ? path_from(reader, root, target) : NULL;
        tern_free(text);
        if (!path) {
            return NULL;
        }
    }
    return NULL;
}

static void add_picture(Reader *reader, const TombPageId *page, const TombSourceFile *file, const char *root)
{
    TombPageRect rect;
    if (!after_rect(file->name, &rect) || !tomb_is_among(file->extension, IMAGES " TXT") ||
        tomb_pack_picture(reader->pack, page, rect)) {
        return;
    }
    const Reader outer = *reader;
    const char *image = follow(reader, file->path, root);
    reader->file = outer.file, reader->rest = outer.rest, reader->line = outer.line;
    if (image) {
        tern_map_set(&reader->pack->by_place, place_of(page, rect), reader->pack->pictures.count);
        tern_array_push(&reader->pack->pictures, image);
    }
}

static void add_folder(Reader *reader, const TombPageId *page, const char *folder, const char *root)
{
    TernFileList *list = tern_files_list(reader->pack->files, folder, 0);
    if (!list) {
        fault(reader, "there is no such folder", folder);
    }
    for (size_t i = 0; list && i < list->count && spend(reader, 1); i++) {
        if (!list->entries[i].folder && list->entries[i].path[0] == '(') {
            char *path = tern_text_format("%s/%s", folder, list->entries[i].path);
            const TombSourceFile file = tomb_source_file(reader->arena, path, 0);
            add_picture(reader, page, &file, root);
            tern_free(path);
        }
    }
    tern_free(list);
}

// The full layout.

static void read_mapping(Reader *reader)
{
    const char *here = tomb_keep(reader->arena, tern_path_folder(reader->file)), *root = here, *base = here;
    for (const char *line; (line = next_line(reader)) != NULL && spend(reader, FOLDER_COST);) {
        TombPageId page;
        const char *value = NULL;
        if ((value = after_word(line, "ROOT:")) != NULL) {
            base = root = path_from(reader, here, value);
        } else if ((value = after_word(line, "BASE:")) != NULL) {
            base = root ? path_from(reader, root, value) : NULL;
        } else if ((value = after_id(line, &page)) == NULL || (*value != ' ' && *value != '\t')) {
            fault(reader, "expected ROOT:, BASE: or a page's 32 hexadecimal digits and a folder, not", line);
        } else if (base && (value = path_from(reader, base, value + strspn(value, " \t"))) != NULL) {
            add_folder(reader, &page, value, root);
        }
    }
}

typedef TERN_ARRAY(uint64_t) Group;

// A member with an image of its own keeps it.
static void end_group(TombPack *pack, Group *group)
{
    uint64_t picture = 0;
    size_t shown = 0;
    while (shown < group->count && !tern_map_get(&pack->by_place, group->items[shown], &picture)) {
        shown++;
    }
    for (size_t i = 0; shown < group->count && i < group->count; i++) {
        if (!tern_map_get(&pack->by_place, group->items[i], NULL)) {
            tern_map_set(&pack->by_place, group->items[i], picture);
        }
    }
    group->count = 0;
}

static void read_equivalents(Reader *reader)
{
    Group group = {0};
    bool inside = false;
    for (const char *line; (line = next_line(reader)) != NULL && spend(reader, 1);) {
        TombPageId page;
        TombPageRect rect;
        const char *slash = after_id(line, &page);
        if (after_word(line, "BEGINEQUIV") || after_word(line, "ENDEQUIV")) {
            end_group(reader->pack, &group);
            inside = after_word(line, "BEGINEQUIV") != NULL;
        } else if (!inside) {
            fault(reader, "expected BeginEquiv, not", line);
        } else if (slash && (*slash == '/' || *slash == '\\') && after_rect(slash + 1, &rect)) {
            tern_array_push(&group, place_of(&page, rect));
        } else {
            fault(reader, "expected EndEquiv or page/(x0--x1)(y0--y1), not", line);
        }
    }
    end_group(reader->pack, &group);
    tern_array_free(&group);
}

static bool is_equivalents(const TombSourceFile *file)
{
    return strcmp(file->stem, "EQUIV") == 0;
}

// Any other text, such as a readme, is no part of the pack.
static void read_list(Reader *reader, const TombSourceFile *file)
{
    const char *header = is_equivalents(file) ? "GLIDOS TEXTURE EQUIV" : "GLIDOS TEXTURE MAPPING";
    const TombNotes before = reader->pack->faults;
    char *text = open_text(reader, file->path);
    const char *line = text ? next_line(reader) : NULL;
    if (line && after_word(line, header)) {
        need(reader, file->path);
        (is_equivalents(file) ? read_equivalents : read_mapping)(reader);
    } else if (text && is_equivalents(file)) {
        fault(reader, "the first line must be", header);
    } else if (!is_equivalents(file) && file->size <= TOMB_PACK_MAX_TEXT_BYTES) {
        reader->pack->faults = before;
    }
    tern_free(text);
}

static void read_lists(Reader *reader, const TombSource *source, bool equivalents)
{
    for (size_t i = 0; i < source->list.count && spend(reader, 0); i++) {
        const TombSourceFile *file = &source->list.items[i];
        if (strcmp(file->extension, "TXT") == 0 && file->name[0] != '(' && is_equivalents(file) == equivalents &&
            tomb_lies_in(file->path, source->top)) {
            read_list(reader, file);
        }
    }
}

static void read_simple_layout(Reader *reader, const TombSource *source)
{
    for (size_t i = 0; i < source->list.count; i++) {
        const TombSourceFile *file = &source->list.items[i];
        TombPageId page;
        const char *end = after_id(file->folder, &page);
        if (end && !*end && tomb_lies_in(file->path, source->top)) {
            add_picture(reader, &page, file, tomb_keep(reader->arena, tern_path_join(file->path, "../..")));
        }
    }
}

bool tomb_pack_read(TombPack *pack, const TombSource *source)
{
    *pack = (TombPack){.files = source->files};
    // A player who names the folder of equiv.txt means the images beside that folder too.
    Reader reader = {.pack = pack,
                     .arena = &pack->arena,
                     .fence = tomb_keep(&pack->arena, tern_path_join(source->top, source->folder ? "../.." : ""))};
    read_lists(&reader, source, false);
    read_simple_layout(&reader, source);
    read_lists(&reader, source, true);
    tern_map_free(&reader.parts);
    return spend(&reader, 0) ||
           tern_set_error("%s: it names more than the limit of %d pictures", source->path, TOMB_PACK_MAX_PICTURES);
}

bool tomb_pack_open(TombPack *pack, TombSource *source, const char *path)
{
    *pack = (TombPack){0};
    if (!tomb_source_open(source, path) || !tomb_pack_read(pack, source)) {
        return false;
    }
    return pack->pictures.count > 0 ||
           tern_set_error("%s: no texture pack is there: %s", path,
                          pack->faults.count ? pack->faults.lines[0]
                                             : "it has no mapping file, and no images in folders named by page");
}

void tomb_pack_free(TombPack *pack)
{
    tern_map_free(&pack->by_place);
    tern_array_free(&pack->pictures);
    tern_array_free(&pack->parts);
    tern_arena_free(&pack->arena);
    *pack = (TombPack){0};
}
