// Edits: a tool's changes to a running world, as commands in YAML that name types and fields.
//
// A command applies at once, between two ticks, and also travels in the next tick's input record with a serial number.
// A replay applies it at that same boundary, unless its world has had that number already.
#ifndef TERN_SAVE_EDIT_H
#define TERN_SAVE_EDIT_H

#include <tern/app/loop.h>

typedef enum EditVerb {
    EDIT_SET, // Adds the component if it is missing.
    EDIT_REMOVE,
    EDIT_ENABLE,
    EDIT_DISABLE,
    EDIT_PARENT,
    EDIT_CREATE, // An entity or a prefab, with the component if there is one.
    EDIT_DUPLICATE,
    EDIT_DELETE,
    EDIT_REVIVE, // Only as the undoing of a deletion.
    EDIT_VERBS,
} EditVerb;

typedef struct Edit {
    EditVerb verb;
    TernEntity entity; // Null for a resource.
    TernEntity parent;
    const TernType *type;
    const void *value; // Null for the defaults.
    const char *prefab;
} Edit;

typedef struct EditOutcome {
    char *undo;        // The command that takes it back. Free it with tern_free.
    TernEntity entity; // What it made or changed.
} EditOutcome;

// The command, which holds only the fields that differ from the world's. Free it with tern_free.
TERN_API char *tern_edit_encode(const TernWorld *world, const Edit *edit);
// Between ticks, or from a frame system with `write_world`. Returns false, changes nothing and sets tern_error().
TERN_API bool tern_edit_run(TernApp *app, const char *command, EditOutcome *outcome);
// Why no edit may touch this type, or null.
TERN_API const char *tern_edit_forbids(const TernType *type);
// Registers every type that the program declares, so that tern_type_at lists them all.
TERN_API void tern_edit_find_types(void);

// For the feature "replay", after its own hooks, which may replace a tick's record.
void tern_edits_setup(TernApp *app);
bool tern_record_has_edits(TernInputRecord record);

#endif
