#include "catalogue.h"

#include "../game.h"
#include "craft_file.h"
#include "shelf.h"

#include <string.h>
#include <tern/io.h>

extern const TernEmbeddedFile space_stock_files[];

char *space_design_file(const char *name)
{
    char *file = tern_text_format("craft/%s.yaml", name[0] ? name : "untitled");
    char *stem = file + strlen("craft/");
    for (char *at = stem; at < file + strlen(file) - strlen(".yaml"); at++) {
        if ((unsigned char)*at <= ' ' || strchr("/\\:*?\"<>|#", *at) || (at == stem && *at == '.')) {
            *at = '-';
        } else if (*at >= 'A' && *at <= 'Z') {
            *at = (char)(*at - 'A' + 'a');
        }
    }
    return file;
}

static bool no_such_design(const TernFiles *files, const char *name)
{
    TernFileList *stock = tern_files_list(files, SPACE_STOCK_CRAFT, 0);
    TernText names = {0};
    for (size_t i = 0; stock && i < stock->count; i++) {
        const char *path = stock->entries[i].path;
        tern_text_append(&names, "%s%.*s", i ? ", " : "", (int)strcspn(path, "."), path);
    }
    tern_set_error("%s: no such file or craft; the stock ones are %s", name, names.items ? names.items : "missing");
    tern_array_free(&names);
    tern_free(stock);
    return false;
}

bool space_design_named(const TernWorld *world, const char *name, SpaceDesign *design)
{
    const TernFiles *files = tern_asset_files(world);
    char *file = space_design_file(name);
    char *stock = tern_text_format("stock/%s", file);
    char *saved = tern_user_path(TERN_USER_SAVES, SPACE_TITLE, file);
    const char *const paths[] = {stock, saved, name};
    const char *path = NULL;
    for (size_t i = 0; i < TERN_COUNT(paths) && !path; i++) {
        path = paths[i] && tern_files_find(files, paths[i], NULL) ? paths[i] : NULL;
    }
    const bool good = path ? space_craft_load(space_kinds(world), files, path, design) : no_such_design(files, name);
    tern_free(file);
    tern_free(stock);
    tern_free(saved);
    return good;
}

bool space_design_chosen(const TernWorld *world, SpaceDesign *design)
{
    const SpaceChosen *chosen = tern_resource(world, SpaceChosen);
    SpaceLayout layout;
    if (!chosen || chosen->design.count == 0) {
        return space_design_named(world, "swift", design);
    }
    if (!space_design_lay_out(space_kinds(world), &chosen->design, &layout)) {
        return tern_set_error("the craft \"%.*s\": %s", SPACE_NAME_SIZE, chosen->design.name, tern_error());
    }
    *design = chosen->design;
    design->name[SPACE_NAME_SIZE - 1] = '\0';
    return true;
}

static TernEntity assemble(TernWorld *world, const SpaceDesign *design)
{
    SpaceLayout layout;
    return space_design_lay_out(space_kinds(world), design, &layout) ? space_assemble(world, &layout) : (TernEntity){0};
}

TernEntity space_assemble_named(TernWorld *world, const char *name)
{
    SpaceDesign design;
    return space_design_named(world, name, &design) ? assemble(world, &design) : (TernEntity){0};
}

TernEntity space_assemble_chosen(TernWorld *world)
{
    SpaceDesign design;
    return space_design_chosen(world, &design) ? assemble(world, &design) : (TernEntity){0};
}

TERN_SYSTEM(choose_design, commands(world), receive(SpaceChoice, choices, count), write_res(SpaceChosen, chosen))
{
    for (size_t i = 0; i < count; i++) {
        SpaceLayout layout;
        if (!space_design_lay_out(space_kinds(world), &choices[i].design, &layout)) {
            tern_log(TERN_LOG_ERROR, "the craft \"%.*s\": %s", SPACE_NAME_SIZE, choices[i].design.name, tern_error());
            continue;
        }
        chosen->design = choices[i].design;
        if (choices[i].launch) {
            tern_enter_scenario(world, "launch");
        }
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    const char *parts = tern_app_flag(app, "--parts", "PATH", "add the parts of a glTF or YAML file, or of a folder");
    const char *craft = tern_app_flag(app, "--craft", "NAME", "the craft to launch: its name, or its file");
    tern_files_mount_embedded(tern_asset_files(world), "stock", space_stock_files);
    SpaceShelf shelf = space_shelf_open(world, space_stock_files);
    char *own = tern_user_path(TERN_USER_SAVES, SPACE_TITLE, "parts");
    bool good = space_shelf_add_folder(&shelf, "stock/parts", false);
    if (own) {
        space_shelf_add_folder(&shelf, own, true);
    }
    good = good && (!parts || space_shelf_add_path(&shelf, parts));
    space_shelf_close(&shelf);
    tern_free(own);
    tern_set_resource(world, (SpaceChosen));
    tern_add_system(app, choose_design);
    return good && (!craft || space_design_named(world, craft, &tern_edit_resource(world, SpaceChosen)->design));
}

const TernFeature space_catalogue_feature = {.name = "catalogue", .setup = setup, .needs = {"scene", "saves"}};
