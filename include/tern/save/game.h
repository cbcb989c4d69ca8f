/// Saving the whole simulation as YAML, and loading it in the same or a later build of the game. See docs/saves.md.
#ifndef TERN_SAVE_GAME_H
#define TERN_SAVE_GAME_H

#include <tern/app.h>

/// `--save` and `--load`, slots, migrations, scenes and prefabs. tern_app_create adds it.
TERN_API const TernFeature *tern_save_feature(void);

/// The feature adds this resource.
TERN_RESOURCE(TernSaveOptions, service,    //
              opaque(const char *, game),  ///< Only its own saves load, and it names their folder. Default: the title.
              (bool, skip_unknown_types)); ///< For tools: a scene's unknown components get a warning, not an error.

// Between ticks and frames. Each returns false and sets tern_error(), which names the file.

/// Replaces the file at once, making its folder if need be: after a failure or a crash the old one is whole.
TERN_API bool tern_save(TernApp *app, const char *path);
/// Goes on from a save, in its scenario. A file that is refused changes nothing, and the error has its line and column.
TERN_API bool tern_load(TernApp *app, const char *path);

/// The same in memory. Free the text with tern_free. `size` may be null.
TERN_API char *tern_save_text(TernApp *app, size_t *size);
/// `name` begins each error.
TERN_API bool tern_load_text(TernApp *app, const char *name, const void *text, size_t size);

// From a system with `commands`. These act when the running tick or frame has ended, on the file SLOT.yaml in the
// game's TERN_USER_SAVES folder. A failure is logged, and the game goes on. While a replay plays they do nothing.

/// tern_save and tern_load, on a slot.
TERN_API void tern_save_slot(TernWorld *world, const char *slot);
TERN_API void tern_load_slot(TernWorld *world, const char *slot);
/// The same, but nothing happens if there is no such file.
TERN_API void tern_resume_slot(TernWorld *world, const char *slot);

/// For a menu. It looks at the disk, so a tick must not ask.
TERN_API bool tern_slot_exists(const TernWorld *world, const char *slot);

/// What became of the latest request for a slot, for frames to show.
TERN_RESOURCE(TernSlotStatus, presentation, //
              (uint32_t, count),            ///< How many have ended.
              (bool, load),                 ///< It was a load.
              (char, error, 512));          ///< Empty if it went well.

/// One change to the game's data. The highest `version` of all is the game's, which its files state.
typedef struct TernMigration {
    int version;      ///< From 1. It applies to files of a lower version, after the migrations of lower versions.
    const char *type; ///< Today's name of the struct or enum whose field or member was renamed. Null for a type's or a
                      ///< system's own name.
    const char *from; ///< The old name, or "scenario(NAME)" or "feature(NAME)". May be null.
    const char *to;   ///< The new name, or null to drop what had the old one.
    void (*upgrade)(TernWorld *world); ///< Runs on the world once such a save or keyframe is loaded. May be null.
} TernMigration;

/// `tern_add_migration(app, .version = 2, .type = "Ship", .from = "hp", .to = "health");` The strings are copied.
#define tern_add_migration(app, ...) tern_app_add_migration((app), &(const TernMigration){__VA_ARGS__})
TERN_API void tern_app_add_migration(TernApp *app, const TernMigration *migration);

#endif
