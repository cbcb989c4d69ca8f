// The functions that features offer to scripts and tools.
#include "app/app.h"

bool tern_app_add_function(TernApp *app, const TernFunction *function)
{
    TERN_ASSERT(function->name && function->call, "a function needs a name and something to call");
    Registered *entry = NULL;
    for (size_t i = 0; !entry && i < app->functions.count; i++) {
        entry = strcmp(app->functions.items[i]->function.name, function->name) == 0 ? app->functions.items[i] : NULL;
    }
    if (entry && entry->function.call) {
        tern_set_error("there are two functions named %s; rename one", function->name);
        return tern_app_mistake(app);
    }
    // One that comes back takes its old place, so that those who hold it can call it again.
    if (!entry) {
        entry = TERN_ARENA_NEW(&app->arena, Registered, 1);
        tern_array_push(&app->functions, entry);
    }
    *entry = (Registered){*function, owner_of_new(app)};
    TernFunction *copy = &entry->function;
    copy->name = tern_arena_text(&app->arena, copy->name);
    copy->help = tern_arena_text(&app->arena, copy->help);
    for (size_t i = 0; i < TERN_MAX_ARGUMENTS; i++) {
        copy->arguments[i].name = tern_arena_text(&app->arena, copy->arguments[i].name);
    }
    return true;
}

const TernFunction *tern_app_function_at(const TernApp *app, size_t index)
{
    return index < app->functions.count ? &app->functions.items[index]->function : NULL;
}

const TernFunction *tern_app_function(const TernApp *app, const char *name)
{
    for (size_t i = 0; i < app->functions.count; i++) {
        const TernFunction *function = &app->functions.items[i]->function;
        if (function->call && strcmp(function->name, name) == 0) {
            return function;
        }
    }
    return NULL;
}

void tern_functions_drop(TernApp *app, const Feature *feature)
{
    for (size_t i = 0; i < app->functions.count; i++) {
        Registered *entry = app->functions.items[i];
        if (entry->feature == feature) {
            entry->feature = NULL;
            entry->function.call = NULL;
        }
    }
}
