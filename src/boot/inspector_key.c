// The key that loads the inspector. Until it is pressed, all that runs is a look at each key and at one flag a frame.
#define _GNU_SOURCE // NOLINT: for dladdr.
#include "inspector_key.h"

#include "app/hooks.h"
#include "platform/tap.h"

#include <dlfcn.h>
#include <string.h>
#include <tern/io.h>

typedef const TernFeature *FeatureFunction(void);
// Null unless the program links tern::inspector.
extern __attribute__((weak, visibility("default"))) FeatureFunction tern_inspector_feature;

typedef struct Key {
    InputTap tap;
    char *library; // Null if there is none beside ours.
    bool pressed;
} Key;

static void destroy_key(void *value)
{
    Key *key = *(Key **)value;
    tern_free(key->library);
    tern_free(key);
}

TERN_RESOURCE(TernInspectorKey, presentation, destroy(destroy_key), opaque(Key *, key));

static bool take(void *user, TernValue event)
{
    const TernControlEvent *control = event.type == TERN_TYPE(TernControlEvent) ? event.data : NULL;
    const bool ours = control && control->control == TERN_KEY_F12 && control->value != 0;
    ((Key *)user)->pressed |= ours;
    return ours;
}

// The library is never unloaded, since the types that it declares stay registered.
static bool open_inspector(TernApp *app, const Key *key)
{
    FeatureFunction *feature = tern_inspector_feature;
    if (!feature) {
        void *library = dlopen(key->library, RTLD_NOW | RTLD_LOCAL);
        void *symbol = library ? dlsym(library, "tern_inspector_feature") : NULL;
        if (!symbol) {
            return tern_set_error("%s", dlerror());
        }
        memcpy((void *)&feature, (const void *)&symbol, sizeof symbol);
    }
    return tern_app_add_feature(app, feature(), NULL);
}

static bool before_frame(TernApp *app, void *user)
{
    Key *key = user;
    if (key->pressed && !open_inspector(app, key)) {
        tern_log(TERN_LOG_ERROR, "cannot open the inspector: %s", tern_error());
    }
    key->pressed = false;
    return true;
}

static char *find_library(void)
{
    static const char here = 0;
    Dl_info info;
    char *folder = INSPECTOR_FILE[0] && dladdr(&here, &info) ? tern_path_folder(info.dli_fname) : NULL;
    char *path = folder ? tern_path_join(folder, INSPECTOR_FILE) : NULL;
    tern_free(folder);
    if (path && !tern_files_find(NULL, path, NULL)) {
        tern_free(path);
        return NULL;
    }
    return path;
}

static bool set_up(TernApp *app, const void *argument)
{
    (void)argument;
    char *library = find_library();
    if (library || tern_inspector_feature) {
        Key *key = TERN_NEW(Key);
        *key = (Key){
            {take, key}, library, tern_app_switch(app, "--inspect", "start with the inspector open, as F12 does")};
        tern_set_resource(tern_app_world(app), (TernInspectorKey, .key = key));
        tern_set_resource(tern_app_world(app), (TernInputTap, .tap = &key->tap));
        tern_app_hook(app, &(AppHooks){.before_frame = before_frame}, key);
    }
    return true;
}

const TernFeature tern_inspector_key = {.name = "inspector_key", .setup = set_up, .presentation = true};
