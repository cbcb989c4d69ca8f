// A game's migrations, and what they do to the names and worlds of older files.
#include "codec.h"

#include "app/app.h"

#include <stdio.h>

void tern_app_add_migration(TernApp *app, const TernMigration *migration)
{
    TERN_ASSERT(migration->version >= 1, "a migration needs a version, from 1");
    TERN_ASSERT(migration->from || !(migration->to || migration->type), "a migration that renames needs `from`");
    Saves *saves = tern_saves_needed(tern_app_world(app));
    const TernMigration copy = {migration->version, tern_arena_text(&saves->arena, migration->type),
                                tern_arena_text(&saves->arena, migration->from),
                                tern_arena_text(&saves->arena, migration->to), migration->upgrade};
    tern_array_push(&saves->migrations, copy);
    size_t i = saves->migrations.count - 1;
    for (; i > 0 && saves->migrations.items[i - 1].version > copy.version; i--) {
        saves->migrations.items[i] = saves->migrations.items[i - 1];
    }
    saves->migrations.items[i] = copy;
    char version[NUMBER_ROOM];
    snprintf(version, sizeof version, "%d", tern_saves_version(saves));
    tern_app_set_version(app, MIGRATIONS_PART, version);
}

int tern_saves_version(const Saves *saves)
{
    return saves && saves->migrations.count ? saves->migrations.items[saves->migrations.count - 1].version : 0;
}

// The steps that a file has yet to take.
static const TernMigration *due_steps(Age age, size_t *count)
{
    *count = age.saves ? age.saves->migrations.count : 0;
    const TernMigration *steps = age.saves ? age.saves->migrations.items : NULL;
    for (; *count && steps->version <= age.version; --*count) {
        steps++;
    }
    return steps;
}

// A type and a system often differ only in letter case, so their names match exactly.
static const char *rename_from(Age age, const char *owner, const char *name)
{
    size_t count = 0;
    const TernMigration *steps = due_steps(age, &count);
    for (size_t i = 0; name && i < count; i++) {
        const TernMigration *step = &steps[i];
        // Two names may trade places in one version, so each version renames once.
        if (step->version > age.version && step->from &&
            (step->type ? owner && strcmp(step->type, owner) == 0 && tern_names_match(step->from, name)
                        : !owner && strcmp(step->from, name) == 0)) {
            name = step->to;
            age.version = step->version;
        }
    }
    return name;
}

const char *tern_codec_rename(const TernCodec *codec, const TernType *owner, const char *name)
{
    return rename_from(age_of(codec), owner ? owner->name : NULL, name);
}

const char *tern_codec_rename_type(const TernCodec *codec, const char *name)
{
    size_t count = 0;
    const TernMigration *steps = due_steps(age_of(codec), &count);
    const char *meant = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!steps[i].type && steps[i].from && tern_names_match(steps[i].from, name) &&
            (!meant || strcmp(steps[i].from, name) == 0)) {
            meant = steps[i].from;
        }
    }
    // A person may have typed the old name in another letter case.
    const bool retyped = meant && !tern_name_map_get(&codec->written, name, NULL) && !tern_stored_type_find(name);
    return rename_from(age_of(codec), NULL, retyped ? meant : name);
}

static const char *rename_stored(const void *age, const char *owner, const char *name)
{
    return rename_from(*(const Age *)age, owner, name);
}

static uint64_t rename_system(const void *user, uint64_t key)
{
    const Age *age = user;
    size_t count = 0;
    const TernMigration *steps = due_steps(*age, &count);
    for (size_t i = 0; i < count; i++) {
        if (!steps[i].type && steps[i].from && tern_hash_text(steps[i].from) == key) {
            const char *name = rename_from(*age, NULL, steps[i].from);
            return name ? tern_hash_text(name) : ~key;
        }
    }
    return key;
}

Renamer tern_migrations_renamer(const Age *age)
{
    return (Renamer){rename_stored, rename_system, age};
}

// `name` has room for `size` bytes, and a migration knows it as KIND(NAME).
static void rename_in_place(Age age, const char *kind, char *name, size_t size)
{
    char old[128];
    snprintf(old, sizeof old, "%s(%.*s)", kind, (int)size - 1, name);
    const char *renamed = rename_from(age, NULL, old);
    const size_t skip = strlen(kind) + 1, length = renamed ? strlen(renamed) : 0;
    if (renamed != old && length > skip && strncmp(renamed, old, skip) == 0) {
        memcpy(memset(name, 0, size), renamed + skip, TERN_MIN(length - skip - 1, size - 1));
    }
}

void tern_migrate_request(Age age, const TernType *type, void *value)
{
    if (type == TERN_TYPE(TernScenarioState)) {
        TernScenarioState *state = value;
        rename_in_place(age, "scenario", state->running, sizeof state->running);
        rename_in_place(age, "scenario", state->next, sizeof state->next);
    } else if (type == TERN_TYPE(TernFeatureChange)) {
        TernFeatureChange *change = value;
        rename_in_place(age, "feature", change->name, sizeof change->name);
        rename_in_place(age, "feature", change->owner, sizeof change->owner);
    }
}

void tern_migrate_arrangement(Age age, TernSnapshot *snapshot)
{
    char *state = (char *)tern_snapshot_resource(snapshot, TERN_TYPE(TernScenarioState));
    char *changes = (char *)tern_snapshot_resource(snapshot, TERN_TYPE(TernFeatureChanges));
    TernList list = {0, 0};
    if (state) {
        tern_migrate_request(age, TERN_TYPE(TernScenarioState), state);
    }
    if (changes) {
        memcpy(&list, changes, sizeof list);
    }
    for (size_t i = 0; i < list.count; i++) {
        tern_migrate_request(age, TERN_TYPE(TernFeatureChange),
                             changes + sizeof(TernFeatureChanges) + i * sizeof(TernFeatureChange));
    }
}

void tern_migrate_world(Age age, TernWorld *world)
{
    for (size_t i = 0; age.saves && i < age.saves->migrations.count; i++) {
        const TernMigration step = age.saves->migrations.items[i];
        if (step.upgrade && step.version > age.version) {
            step.upgrade(world);
        }
    }
}
