// Tomb's library, as `tern tomb import` tells of it.
#include "parts.h"

#include <jansson.h>
#include <string.h>
#include <tern/io/files.h>

json_t *library_answer(const Process *process)
{
    char *text = process_output(process);
    if (!text) {
        return NULL;
    }
    json_error_t fault;
    json_t *root = json_loads(text, 0, &fault);
    tern_free(text);
    if (root && process_succeeded(process)) {
        return root;
    }
    const char *error = json_string_value(json_object_get(root, "error"));
    char *complaint = process_complaint(process);
    if (process_succeeded(process)) {
        tern_set_error("the answer of " TOMB_PROGRAM " cannot be read: line %d: %s", fault.line, fault.text);
    } else {
        tern_set_error("%s", error ? error : complaint);
    }
    tern_free(complaint);
    json_decref(root);
    return NULL;
}

static const char *text_of(json_t *entry, const char *key)
{
    const char *text = json_string_value(json_object_get(entry, key));
    return text ? text : "";
}

static int count_of(json_t *entry, const char *key)
{
    const json_int_t count = json_integer_value(json_object_get(entry, key));
    return (int)TERN_MIN(TERN_MAX(count, 0), INT32_MAX);
}

bool library_read_entry(json_t *entry, Imported *imported)
{
    *imported = (Imported){.name = text_of(entry, "name"),
                           .title = text_of(entry, "title"),
                           .place = text_of(entry, "folder"),
                           .levels = count_of(entry, "levels"),
                           .cutscenes = count_of(entry, "cutscenes"),
                           .films = count_of(entry, "films"),
                           .tracks = count_of(entry, "tracks"),
                           .textures = count_of(entry, "textures")};
    return strcmp(text_of(entry, "kind"), "pack") == 0;
}

const Imported *library_find(const ImportedList *list, const char *name)
{
    for (size_t i = 0; name && i < list->count; i++) {
        if (strcmp(list->items[i].name, name) == 0) {
            return &list->items[i];
        }
    }
    return NULL;
}

// A name such as "info" would be taken for a command, so the folder comes first. JSON cannot spell every folder.
static void keep(Library *library, Imported imported, ImportedList *list)
{
    char *manifest = tern_text_format("%s/import.yaml", imported.place);
    TernFileInfo info = {0};
    const bool found = tern_files_find(NULL, manifest, &info);
    tern_free(manifest);
    imported.name = tern_arena_text(&library->arena, imported.name);
    imported.title = tern_arena_text(&library->arena, imported.title);
    imported.place = found ? tern_arena_text(&library->arena, imported.place) : imported.name;
    imported.stamp = tern_hash_combine(tern_hash_text(imported.place), (uint64_t)info.modified_ns);
    tern_array_push(list, imported);
}

static void take_list(Library *library, json_t *root)
{
    tern_arena_reset(&library->arena);
    library->games.count = library->packs.count = 0;
    json_t *list = json_object_get(root, "imported");
    for (size_t i = 0; i < json_array_size(list); i++) {
        Imported imported;
        const bool pack = library_read_entry(json_array_get(list, i), &imported);
        keep(library, imported, pack ? &library->packs : &library->games);
    }
    library->pack = tern_arena_text(&library->arena, json_string_value(json_object_get(root, "pack")));
    pictures_prune(library);
}

static void set_error(Library *library, const char *error)
{
    tern_free(library->error);
    library->error = error ? tern_text_copy(error) : NULL;
}

static void tell_pack_failure(Launcher *launcher)
{
    notice_add(launcher, tern_tr(launcher->words, "The texture pack was not changed"), tern_error());
}

void library_update(Launcher *launcher)
{
    Library *library = &launcher->library;
    if (process_ended(&library->lister)) {
        json_t *root = library_answer(&library->lister);
        set_error(library, root ? NULL : tern_error());
        if (root) {
            take_list(library, root);
        }
        json_decref(root);
        launcher_stir(launcher);
    }
    if (process_ended(&library->pack_chooser)) {
        json_t *root = library_answer(&library->pack_chooser);
        if (!root) {
            tell_pack_failure(launcher);
        }
        json_decref(root);
        library->stale = true;
    }
    if (library->stale && !library->lister.id) {
        library->stale = false;
        const ProcessDesc desc = {launcher->programs, .line = {TOMB_PROGRAM, "import", "--list", "--json"}};
        if (!process_start(&library->lister, &desc)) {
            set_error(library, tern_error());
        }
    }
}

void library_choose_pack(Launcher *launcher, const char *name)
{
    const ProcessDesc desc = {launcher->programs,
                              .line = {TOMB_PROGRAM, "import", "--choose", name ? name : "none", "--json"}};
    if (!process_start(&launcher->library.pack_chooser, &desc)) {
        tell_pack_failure(launcher);
    }
}

void library_free(Library *library)
{
    process_free(&library->lister);
    process_free(&library->pack_chooser);
    tern_array_free(&library->games);
    tern_array_free(&library->packs);
    tern_arena_free(&library->arena);
    tern_free(library->error);
}
