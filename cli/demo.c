// `tern demo`: runs one of the built-in demos.
#include "arena/arena.h"
#include "commands.h"
#include "showcase/showcase.h"
#include "swarm.h"
#include "workshop/workshop.h"
#include "yard/yard.h"

#include <string.h>

typedef struct Demo {
    const char *name, *title;
    const TernFeature *simulation, *presentation;
} Demo;

static const Demo demos[] = {
    {"swarm", "Tern: swarm", &swarm_feature, &swarm_view_feature},
    {"physics", "Tern: physics", &yard_feature, &yard_view_feature},
    {"showcase", "Tern: showcase", &showcase_feature, &showcase_view_feature},
    {"ui", "Tern: ui", &workshop_feature, &workshop_view_feature},
    {"arena", ARENA_TITLE, &arena_feature, &arena_view_feature},
};

int command_demo(int argc, char **argv)
{
    TernText names = {0};
    for (size_t i = 0; i < TERN_COUNT(demos); i++) {
        tern_text_append(&names, "%s%s", i ? ", " : "", demos[i].name);
    }
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv});
    const char *name = tern_app_argument(app, "NAME", true, names.items);
    const Demo *demo = NULL;
    for (size_t i = 0; name && i < TERN_COUNT(demos); i++) {
        demo = strcmp(name, demos[i].name) == 0 ? &demos[i] : demo;
    }
    if (demo) {
        tern_edit_resource(tern_app_world(app), TernOptions)->title = demo->title;
        tern_app_add_feature(app, demo->simulation, NULL);
        tern_app_add_feature(app, demo->presentation, NULL);
    }
    int status = STATUS_WRONG_USAGE;
    if (name && !demo) {
        wrong_usage("demo", "unknown demo \"%s\": choose from %s", name, names.items);
        tern_app_destroy(app);
    } else {
        status = tern_app_run(app);
    }
    tern_array_free(&names);
    return status;
}
