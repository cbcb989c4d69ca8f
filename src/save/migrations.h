// What a game's migrations do to an older save or replay.
#ifndef TERN_SAVE_MIGRATIONS_H
#define TERN_SAVE_MIGRATIONS_H

#include "ecs/stored.h"

// The name of the highest migration's version among an app's versions, and so in a replay.
#define MIGRATIONS_PART "migrations"

typedef struct Saves Saves;

// A file's version of the game, and where the migrations from it are.
typedef struct Age {
    const Saves *saves; // May be null.
    int version;
} Age;

// Null if the world is null or lacks the feature.
Saves *tern_saves_of(const TernWorld *world);
// The game's. `saves` may be null.
int tern_saves_version(const Saves *saves);
// It points to `age`.
Renamer tern_migrations_renamer(const Age *age);
// Renames the scenario or feature that an input event asks for. Other types are left alone.
void tern_migrate_request(Age age, const TernType *type, void *value);
// Renames the scenarios and features that a snapshot has running.
void tern_migrate_arrangement(Age age, TernSnapshot *snapshot);
// Runs the upgrades.
void tern_migrate_world(Age age, TernWorld *world);

#endif
