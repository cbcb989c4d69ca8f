// The editing model: the selection, edits, undo and redo. It knows nothing of panels, and needs no display.
#ifndef TERN_INSPECTOR_DESK_H
#define TERN_INSPECTOR_DESK_H

#include "save/edit/edit.h"

#include <tern/scene/transform.h>

enum {
    MAX_PLACE_DEPTH = 8, // Of lists within lists.
    MAX_HISTORY = 256,
    LABEL_SIZE = 96,
};

// A part of a component or resource. Each offset but the last leads to a list, and the next counts from its items.
typedef struct Place {
    TernEntity entity; // Null for a resource.
    const TernType *type;
    size_t offsets[MAX_PLACE_DEPTH];
    int last;
} Place;

typedef struct Deed {
    char label[LABEL_SIZE];
    TERN_ARRAY(char *) commands; // That take it back, run from the last.
    bool moves;                  // They put a position back,
    TernDVec3 origin;            // which counts from here.
} Deed;
typedef TERN_ARRAY(Deed) Deeds;

typedef struct Desk {
    TernApp *app;
    TernWorld *world;
    TernEntity selected;
    Deeds undo, redo;
    int gestures;      // While any is open, edits make one deed.
    bool joining;      // That deed has begun.
    uint64_t restores; // The history is of the world as it has been since this one.
    uint64_t version;  // Rises with each edit.
    char note[512];    // What was last done or refused.
    bool refused;
} Desk;

static inline bool is_none(TernEntity entity)
{
    return tern_entity_is_null(entity);
}

// history.c. Whatever returns false has left its reason in `note`.

void tern_desk_init(Desk *desk, TernApp *app);
void tern_desk_free(Desk *desk);
// Forgets the history after a restore.
void tern_desk_follow(Desk *desk);
bool tern_desk_say(Desk *desk, bool fine, const char *format, ...) TERN_PRINTF(3, 4);
// Why nothing may be edited now, or null.
const char *tern_desk_refusal(const Desk *desk);
bool tern_desk_online(const Desk *desk);
// Where the game has shifted the origin to.
TernDVec3 tern_desk_origin(const Desk *desk);
void tern_desk_begin(Desk *desk);
void tern_desk_end(Desk *desk);
// Selects what it makes.
bool tern_desk_do(Desk *desk, const Edit *edit);
bool tern_desk_undo(Desk *desk);
bool tern_desk_redo(Desk *desk);

// changes.c

// Null if the component or resource has gone.
const void *tern_desk_read(const Desk *desk, const Place *place);
bool tern_desk_write(Desk *desk, const Place *place, const void *bytes, size_t size);
// Reads a number or a colour as a scene would. A decimal comma is a point.
bool tern_desk_parse(Desk *desk, const char *name, const TernType *type, const char *text, void *value);
bool tern_desk_write_string(Desk *desk, const Place *place, const char *text);
bool tern_desk_append(Desk *desk, const Place *list, const TernType *element);
bool tern_desk_erase(Desk *desk, const Place *list, const TernType *element, size_t index);
bool tern_desk_rename(Desk *desk, TernEntity entity, const char *name);
// Sets what tern_space_transform gives.
bool tern_desk_move(Desk *desk, TernEntity entity, const TernTransform *transform);
// The entity stays where it is in the world.
bool tern_desk_reparent(Desk *desk, TernEntity entity, TernEntity parent);
// Spawns as EDIT_CREATE does, and stands the result on `point`.
bool tern_desk_place(Desk *desk, const Edit *create, TernVec3 point);
// The whole scene if `root` is null.
bool tern_desk_save(Desk *desk, TernEntity root, const char *path);

#endif
