// `tern play`: runs a game that is written in Lua. It is a program of its own because types are known by name, and a
// game must be free to use the names that the demos in `tern` have taken.
#include "commands.h"

#include <stdio.h>
#include <string.h>
#include <tern/tern.h>

// With a window the game waits for its script to be mended. Without, nobody is there to do that.
TERN_SYSTEM(stop_if_failed, write_world(world), res(TernOptions, options), res(TernFrame, frame))
{
    if ((options->headless || frame->last) && tern_script_error(tern_world_app(world), NULL)) {
        tern_quit(world, STATUS_BAD_INPUT);
    }
}

typedef TERN_ARRAY(const TernType *) Types;

static const char *short_name(const TernType *type)
{
    return type->name + (strncmp(type->name, "Tern", 4) == 0 ? 4 : 0);
}

// Appends ": Type" for a struct or an enum, and notes it for the list of types.
static void name_type(TernText *text, const TernType *type, Types *seen)
{
    if (!type || (type->kind != TERN_KIND_STRUCT && type->kind != TERN_KIND_ENUM && type->kind != TERN_KIND_ENTITY)) {
        return;
    }
    tern_text_append(text, ": %s", short_name(type));
    bool known = type->kind == TERN_KIND_ENTITY || type == TERN_TYPE(TernAsset);
    for (size_t i = 0; i < seen->count; i++) {
        known = known || seen->items[i] == type;
    }
    if (!known) {
        tern_array_push(seen, type);
    }
}

static void list_types(Types *types)
{
    for (size_t i = 0; i < types->count; i++) {
        const TernType *type = types->items[i];
        TernText parts = {0};
        for (size_t k = 0; k < type->field_count; k++) {
            tern_text_append(&parts, "%s%s", k ? ", " : "", type->fields[k].name);
            name_type(&parts, type->fields[k].type, types);
        }
        for (size_t k = 0; k < type->member_count; k++) {
            tern_text_append(&parts, "%s%s", k ? " | " : "", type->members[k].name);
        }
        printf("%s\n    %s\n", short_name(type), parts.count ? parts.items : "");
        tern_array_free(&parts);
    }
}

static void list_functions(const TernApp *app)
{
    Types types = {0};
    const TernFunction *function = NULL;
    for (size_t i = 0; (function = tern_app_function_at(app, i)) != NULL; i++) {
        static const char *const callers[] = {"", " In ticks.", " In frames.", " While loading."};
        TernText lists[2] = {{0}, {0}};
        for (const TernArgument *a = function->arguments; a < function->arguments + TERN_MAX_ARGUMENTS; a++) {
            if (a->kind && a->kind != TERN_ARGUMENT_ACCESS) {
                TernText *list = &lists[a->kind >= TERN_ARGUMENT_RESULT];
                tern_text_append(list, "%s%s%s", list->count ? ", " : "", a->name, a->optional ? "?" : "");
                name_type(list, a->type, &types);
            }
        }
        printf("tern.%s(%s)%s%s\n    %s%s%s\n", function->name, lists[0].count ? lists[0].items : "",
               lists[1].count ? " -> " : "", lists[1].count ? lists[1].items : "", function->help ? function->help : "",
               function->method ? " Also a method." : "", callers[function->callers]);
        tern_array_free(&lists[0]);
        tern_array_free(&lists[1]);
    }
    list_types(&types);
    tern_array_free(&types);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.title = "Tern", .argc = argc, .argv = argv});
    if (tern_app_switch(app, "--functions", "list the functions that a script can call")) {
        list_functions(app);
        tern_app_destroy(app);
        return STATUS_DONE;
    }
    const char *given = tern_app_argument(app, "FILE.lua", true, "the game; it reloads whenever the file is saved");
    char *path = tern_path_normalize(given ? given : ""), *folder = tern_path_folder(path);
    char *title = tern_text_copy(tern_path_name(path));
    title[strcspn(title, ".")] = '\0';
    if (given) {
        TernWorld *world = tern_app_world(app);
        TernOptions *options = tern_edit_resource(world, TernOptions);
        options->title = title[0] ? title : options->title;
        // The game's folder comes first, so its assets have the same names, and it the same hash, from anywhere.
        const bool found = tern_files_find(NULL, path, NULL) &&
                           tern_files_mount_folder(tern_asset_files(world), "", folder[0] ? folder : ".");
        if (!tern_add_script(app, found ? tern_path_name(path) : path)) {
            options->headless = true;
        }
        tern_add_system(app, stop_if_failed, .stage = TERN_FRAME_PREPARE);
    }
    const int status = tern_app_run(app);
    tern_free(title);
    tern_free(folder);
    tern_free(path);
    return status;
}
