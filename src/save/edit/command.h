// What the files that carry out an edit share.
#ifndef TERN_SAVE_EDIT_COMMAND_H
#define TERN_SAVE_EDIT_COMMAND_H

#include "save/codec.h"
#include "save/edit/edit.h"

// A handle is never issued twice, so a deleted entity comes back under another, which older commands must find.
TERN_STRUCT(TernRevival, (uint64_t, was), (uint64_t, is));
// There is none until the first edit.
TERN_RESOURCE(TernEdits, (uint64_t, count), list(TernRevival, revivals));

typedef struct Editing {
    TernWorld *world;
    TernCodec codec; // Its writer takes the undoing command.
    const TernYaml *root;
    TernMap revivals;  // By tern_entity_bits.
    TernEntity entity; // The command's own, and then what it made.
    bool simulation;   // It has changed the simulation.
    bool recorded;     // It is in a record, and so may touch nothing else.
    bool begun;        // The undoing command's map is open.
} Editing;

static inline TernEntity entity_of_bits(uint64_t bits)
{
    return (TernEntity){(uint32_t)bits, (uint32_t)(bits >> 32)};
}

// command.c

// `editing` has only `world` and `recorded`, and is left with `simulation`. `outcome` is filled only on success.
bool tern_edit_carry_out(Editing *editing, const char *command, size_t size, EditOutcome *outcome);
void tern_edit_begin_undo(Editing *editing, EditVerb verb, TernEntity entity);
bool tern_edit_read_type(const Editing *editing, const TernYaml *node, const char *name, const TernType **type);
// Gives the entity the type's defaults, with `node` read over them.
bool tern_edit_put(Editing *editing, TernEntity entity, const TernType *type, const TernYaml *node);

// trees.c

bool tern_edit_delete(Editing *editing);
bool tern_edit_duplicate(Editing *editing);
bool tern_edit_revive(Editing *editing);

#endif
