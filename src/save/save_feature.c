// The flags and slots.

// Lets a file name any of the engine's components, also those that only a renderer uses: a server loads the same
// scenes. It stands here because a static link leaves out a file that nothing calls.
#define TERN_PP_KEEP __attribute__((used))

#include "codec.h"

#include "app/app.h"

#include <stdio.h>
#include <tern/physics.h>
#include <tern/scene.h>

enum {
    LONGEST_SLOT = 200
};

static void destroy_saves(void *value)
{
    Saves *saves = *(Saves **)value;
    tern_scene_cache_destroy(saves->scenes);
    tern_array_free(&saves->migrations);
    tern_array_free(&saves->requests);
    tern_arena_free(&saves->arena);
    tern_free(saves);
}

TERN_RESOURCE(TernSaves, service, destroy(destroy_saves), opaque(Saves *, saves));

Saves *tern_saves_of(const TernWorld *world)
{
    const TernSaves *resource = world ? tern_resource(world, TernSaves) : NULL;
    return resource ? resource->saves : NULL;
}

Saves *tern_saves_needed(const TernWorld *world)
{
    Saves *saves = tern_saves_of(world);
    TERN_ASSERT(saves, "this needs the world of an app that has tern_save_feature");
    return saves;
}

const char *tern_saves_game(const TernWorld *world)
{
    const TernSaveOptions *options = tern_resource(world, TernSaveOptions);
    return options && options->game ? options->game : tern_resource(world, TernOptions)->title;
}

bool tern_saves_start(TernApp *app)
{
    TERN_ASSERT(!app->running_systems, "a system cannot save or load at once; call tern_save_slot or tern_load_slot");
    tern_access_need_direct(app->world, "saving or loading");
    return tern_app_start(app);
}

// A replay must not write over the player's saves, and it holds whatever was loaded while it was recorded.
static bool is_replaying(const TernWorld *world)
{
    const TernReplay *replay = tern_resource(&world->store->host, TernReplay);
    return replay && replay->state == TERN_REPLAY_PLAYING;
}

static void note_request(TernWorld *world, const void *request)
{
    const size_t size = strlen(request) + 1;
    // The request of a rehearsal or a guess comes again in the real tick.
    if (!world->store->muted && !world->store->predicting && !is_replaying(world)) {
        memcpy(bytes_extend(&tern_saves_needed(world)->requests, size), request, size);
    }
}

static void request(TernWorld *world, char kind, const char *slot)
{
    char text[LONGEST_SLOT + 3];
    snprintf(text, sizeof text, "%c%s", kind, slot);
    tern_defer(world, note_request, text, strlen(text) + 1);
}

void tern_save_slot(TernWorld *world, const char *slot)
{
    request(world, 's', slot);
}

void tern_load_slot(TernWorld *world, const char *slot)
{
    request(world, 'l', slot);
}

void tern_resume_slot(TernWorld *world, const char *slot)
{
    request(world, 'r', slot);
}

// Null, with an error, if the user has no folder.
static char *slot_path(const TernWorld *world, const char *slot)
{
    char *name = tern_text_format("%s.yaml", slot);
    char *path = tern_user_path(TERN_USER_SAVES, tern_saves_game(world), name);
    tern_free(name);
    return path;
}

bool tern_slot_exists(const TernWorld *world, const char *slot)
{
    char *path = slot_path(world, slot);
    const bool exists = path && tern_files_find(NULL, path, NULL);
    tern_free(path);
    return exists;
}

static bool is_empty_slot(TernApp *app, const char *slot)
{
    char *path = slot_path(tern_app_world(app), slot);
    const bool empty = path && !tern_files_find(NULL, path, NULL);
    tern_free(path);
    return empty;
}

static bool use_slot(TernApp *app, const char *slot, bool load)
{
    if (!slot[0] || strlen(slot) > LONGEST_SLOT) {
        return tern_set_error("the name of a slot needs 1 to %d bytes", LONGEST_SLOT);
    }
    char *path = slot_path(tern_app_world(app), slot);
    const bool done = path && (load ? tern_load : tern_save)(app, path);
    tern_free(path);
    return done;
}

static bool serve_requests(TernApp *app, void *user)
{
    Saves *saves = user;
    // A load drops the requests that wait, and these are to be served all the same.
    Bytes requests = saves->requests;
    saves->requests = (Bytes){0};
    requests.count = requests.count && is_replaying(app->world) ? 0 : requests.count;
    for (size_t at = 0; at < requests.count; at += strlen(requests.items + at) + 1) {
        if (requests.items[at] == 'r' && is_empty_slot(app, requests.items + at + 1)) {
            continue;
        }
        const bool load = requests.items[at] != 's', done = use_slot(app, requests.items + at + 1, load);
        TernSlotStatus *status = tern_edit_resource(tern_app_world(app), TernSlotStatus);
        status->count++;
        status->load = load;
        snprintf(status->error, sizeof status->error, "%s", done ? "" : tern_error());
        if (!done) {
            tern_log(TERN_LOG_ERROR, "%s", tern_error());
        }
    }
    tern_array_free(&requests);
    return true;
}

// A path that cannot be written is better found before a long run than after it.
static bool check_folder(const char *path)
{
    char *folder = tern_path_folder(path);
    TernFiles *files = tern_files_create();
    const bool found = tern_files_mount_folder(files, "", folder[0] ? folder : ".") ||
                       tern_set_error("%s: cannot write: %s", path, tern_error());
    tern_files_destroy(files);
    tern_free(folder);
    return found;
}

// A scene is added to what the game has set up or resumed.
static bool load_save_or_scene(TernApp *app, const char *path)
{
    TernYaml *root = tern_yaml_load(NULL, path, TERN_MAX_SAVE_BYTES);
    TernWorld *world = tern_app_world(app);
    const bool is_scene = !tern_yaml_get(root, "tern_save") && !tern_yaml_get(root, "state") &&
                          tern_yaml_get(root, "entities") && tern_app_provider(app, "scene");
    const TernAsset scene = is_scene ? tern_asset(world, path) : (TernAsset){0};
    const bool loaded = is_scene ? serve_requests(app, tern_saves_of(world)) && tern_scene_check(world, scene) &&
                                       tern_spawn_scene(world, scene)
                                 : tern_load_tree(app, root);
    tern_yaml_destroy(root);
    return loaded;
}

static bool begin(TernApp *app, void *user)
{
    const Saves *saves = user;
    return (!saves->save_flag || check_folder(saves->save_flag)) &&
           (!saves->load_flag || load_save_or_scene(app, saves->load_flag)) && serve_requests(app, user);
}

static bool end(TernApp *app, void *user)
{
    const Saves *saves = user;
    return !saves->save_flag || tern_app_has_failed(app) || tern_save(app, saves->save_flag);
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    Saves *saves = TERN_NEW(Saves);
    saves->scenes = tern_scene_cache_create();
    saves->save_flag = tern_app_flag(app, "--save", "FILE", "save the game at the end");
    saves->load_flag = tern_app_flag(app, "--load", "FILE", "go on from a save, or add a scene, at the start");
    tern_set_resource(world, (TernSaves, .saves = saves));
    tern_add_resource(world, (TernSaveOptions));
    tern_add_resource(world, (TernSlotStatus));
    tern_save_functions_setup(app);
    tern_app_hook(app, &(AppHooks){.begin = begin, .between = serve_requests, .end = end}, saves);
    return true;
}

const TernFeature *tern_save_feature(void)
{
    static const TernFeature feature = {.name = "saves", .setup = set_up};
    return &feature;
}
