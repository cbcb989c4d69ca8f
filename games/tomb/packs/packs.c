// The player's choice of pack. A level is drawn with its own textures until a task has made the pack's atlas.
#include "packs.h"

#include "../game.h"
#include "../import/import.h"
#include "../view/stage.h"
#include "glidos.h"

#include <string.h>

#define CHOICE_FILE "pack.yaml"

TERN_STRUCT(TombPackChoice, (char, name, 128));

typedef struct Making {
    TernTask *task;
    TombTexturePlan *plan;
    uint64_t level;
    int32_t choice;
    bool compress;
    TombTextures textures;
    char *error;
} Making;

typedef struct Packs {
    TombLibrary *library; // The one of --pack has no name.
    int32_t chosen, opened;
    TombSource source;
    TombPack pack;
    Making making;
} Packs;

static void close_pack(Packs *packs)
{
    tomb_pack_free(&packs->pack);
    tomb_source_close(&packs->source);
    packs->opened = TOMB_NONE;
}

static void forget(Making *making)
{
    tern_task_finish(making->task);
    tomb_texture_plan_destroy(making->plan);
    tomb_textures_free(&making->textures);
    tern_free(making->error);
    *making = (Making){0};
}

static void destroy_packs(void *value)
{
    Packs *packs = *(Packs **)value;
    forget(&packs->making);
    close_pack(packs);
    tomb_library_destroy(packs->library);
    tern_free(packs);
}

TERN_RESOURCE(TombPacks, presentation, destroy(destroy_packs), opaque(void *, packs));

static Packs *packs_of(const TernWorld *world)
{
    const TombPacks *owner = tern_resource(world, TombPacks);
    return owner ? owner->packs : NULL;
}

const char *tomb_pack_title(const TernWorld *world, size_t index)
{
    const Packs *packs = packs_of(world);
    return packs && index < packs->library->count ? packs->library->items[index].title : NULL;
}

int32_t tomb_pack_chosen(const TernWorld *world)
{
    return packs_of(world) ? packs_of(world)->chosen : TOMB_NONE;
}

char *tomb_pack_remembered(void)
{
    TombPackChoice choice = {0};
    char *path = tern_user_path(TERN_USER_SETTINGS, TOMB_TITLE, CHOICE_FILE);
    if (path && tern_files_find(NULL, path, NULL) && !tern_value_load(NULL, path, TERN_TYPE(TombPackChoice), &choice)) {
        tern_log(TERN_LOG_WARNING, "%s", tern_error());
    }
    tern_free(path);
    return tern_text_copy(choice.name);
}

bool tomb_pack_remember(const char *name)
{
    TombPackChoice choice = {0};
    if (strlen(name) >= sizeof choice.name) {
        return tern_set_error("%s: a pack's name has at most %zu bytes", name, sizeof choice.name - 1);
    }
    memcpy(choice.name, name, strlen(name));
    char *path = tern_user_path(TERN_USER_SETTINGS, TOMB_TITLE, CHOICE_FILE);
    const bool kept = path && tern_value_save(NULL, path, TERN_TYPE(TombPackChoice), &choice);
    tern_free(path);
    return kept;
}

void tomb_pack_choose(TernWorld *world, int32_t index)
{
    Packs *packs = packs_of(world);
    if (!packs) {
        return;
    }
    packs->chosen = index >= 0 && tomb_pack_title(world, (size_t)index) ? index : TOMB_NONE;
    const char *name = packs->chosen == TOMB_NONE ? "" : packs->library->items[index].name;
    if (name && !tern_resource(world, TernOptions)->headless && !tomb_pack_remember(name)) {
        tern_log(TERN_LOG_WARNING, "%s", tern_error());
    }
}

static bool open_chosen(Packs *packs)
{
    if (packs->opened == packs->chosen) {
        return true;
    }
    close_pack(packs);
    if (packs->chosen != TOMB_NONE &&
        !tomb_pack_open(&packs->pack, &packs->source, packs->library->items[packs->chosen].folder)) {
        return false;
    }
    for (size_t i = 0; i < packs->pack.faults.count; i++) {
        tern_log(TERN_LOG_WARNING, "%s", packs->pack.faults.lines[i]);
    }
    packs->opened = packs->chosen;
    return true;
}

// With threads of its own, so that no frame waits for one of the app's.
static void make(void *user)
{
    Making *making = user;
    TernJobs *jobs = tern_jobs_create(0);
    if (!tomb_textures_make(&making->textures, making->plan, making->compress, jobs)) {
        making->error = tern_text_copy(tern_error());
    }
    tern_jobs_destroy(jobs);
}

static void tell(TernWorld *world, TernLogLevel level, const char *pattern, const TernPlaceholder *values, size_t count)
{
    const TernUi *ui = tern_resource(world, TernUi);
    char line[TERN_LOG_MESSAGE_SIZE];
    tern_fill_placeholders(line, sizeof line, pattern, values, count);
    tern_log(level, "%s", line);
    tern_fill_placeholders(line, sizeof line, tern_tr(ui ? ui->translations : NULL, pattern), values, count);
    tomb_notify(world, line);
}

static void tell_failure(TernWorld *world, const Packs *packs, const char *cause)
{
    const char *title = packs->chosen == TOMB_NONE ? "" : packs->library->items[packs->chosen].title;
    const TernPlaceholder values[] = {{"pack", title, 0}, {"cause", cause, 0}};
    tell(world, TERN_LOG_WARNING, "The texture pack {pack} is not used: {cause}", values, TERN_COUNT(values));
}

static void begin(TernWorld *world, Packs *packs, const TombLevel *level)
{
    if (!open_chosen(packs)) {
        tell_failure(world, packs, tern_error());
        close_pack(packs);
        packs->chosen = TOMB_NONE;
        return;
    }
    const TernCanvas *canvas = tern_resource(world, TernCanvas);
    packs->making =
        (Making){.plan = tomb_texture_plan_create(level->data, packs->chosen == TOMB_NONE ? NULL : &packs->pack),
                 .level = level->hash,
                 .choice = packs->chosen,
                 .compress = !canvas || !canvas->gfx || tern_gfx_supports_format(canvas->gfx, TERN_FORMAT_BC3_SRGB)};
    packs->making.task = tern_task_start(make, &packs->making);
}

static void show(TernWorld *world, Packs *packs, TombSet *set, const TombLevel *level)
{
    Making *making = &packs->making;
    if (making->error) {
        tell_failure(world, packs, making->error);
    } else {
        const TombTextures old = set->textures;
        set->textures = making->textures;
        making->textures = old;
        tomb_textures_animate(&set->textures, level->data, old.step);
        set->uploaded = 0;
    }
    set->textures.pack = packs->chosen + 1;
    if (!making->error && packs->chosen != TOMB_NONE) {
        const TernPlaceholder values[] = {{"pack", packs->library->items[packs->chosen].title, 0},
                                          {"matched", NULL, set->textures.replaced},
                                          {"count", NULL, set->textures.count}};
        tell(world, set->textures.replaced ? TERN_LOG_INFO : TERN_LOG_WARNING,
             "Texture pack {pack}: {matched} of {count} textures matched", values, TERN_COUNT(values));
    }
}

TERN_SYSTEM(apply_pack, write_world(world))
{
    Packs *packs = packs_of(world);
    Making *making = &packs->making;
    TombSet *set = tern_resource(world, TombStage)->set;
    Tomb storage;
    const Tomb *tomb = tomb_read(world, &storage);
    const TombLevel *level = tomb && tomb->level->hash == set->level ? tomb->level : NULL;
    if (level && !making->task && set->textures.pack != packs->chosen + 1) {
        begin(world, packs, level);
    }
    // A screenshot must not depend on how fast the machine is.
    const TernOptions *options = tern_resource(world, TernOptions);
    if (making->task && (options->headless || options->screenshot || tern_task_done(making->task))) {
        tern_task_finish(making->task);
        making->task = NULL;
        if (level && making->level == level->hash && making->choice == packs->chosen) {
            show(world, packs, set, level);
        }
        forget(making);
    }
}

static int32_t index_of(const Packs *packs, const char *name)
{
    for (size_t i = 0; i < packs->library->count; i++) {
        if (strcmp(packs->library->items[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return TOMB_NONE;
}

static void recall(Packs *packs)
{
    char *name = tomb_pack_remembered();
    packs->chosen = index_of(packs, name);
    if (name[0] && packs->chosen == TOMB_NONE) {
        tern_log(TERN_LOG_WARNING, "the texture pack %s is no longer installed", name);
    }
    tern_free(name);
}

static bool choose_by_flag(Packs *packs, const char *name)
{
    TombLibrary *library = packs->library;
    packs->chosen = index_of(packs, name);
    if (packs->chosen != TOMB_NONE || strcmp(name, "none") == 0) {
        return open_chosen(packs);
    }
    packs->chosen = (int32_t)library->count++;
    library->items = tern_realloc(library->items, library->count * sizeof *library->items);
    TombImported *loose = &library->items[packs->chosen];
    *loose = (TombImported){.title = "", .folder = tern_arena_text(&library->arena, name)};
    if (!open_chosen(packs)) {
        return false;
    }
    loose->title = tomb_clean(&library->arena, packs->source.title, sizeof(TombPackChoice));
    return true;
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    Packs *packs = TERN_NEW(Packs);
    *packs = (Packs){.library = tomb_library_packs(), .chosen = TOMB_NONE, .opened = TOMB_NONE};
    tern_set_resource(world, (TombPacks, .packs = packs));
    const char *flag =
        tern_app_flag(app, "--pack", "PACK", "a texture pack's folder or archive, an imported one, or none");
    if (!flag && !tern_resource(world, TernOptions)->headless) {
        recall(packs);
    }
    return (!flag || choose_by_flag(packs, flag)) &&
           tern_add_system(app, apply_pack, .stage = TERN_FRAME_UPDATE, .after = {TOMB_SET_STAGE}, .main_thread = true);
}

const TernFeature tomb_packs_feature = {.name = "tomb_packs", .setup = setup, .presentation = true};
