// The entity tree as rows, of which a panel reads only those in view.
#ifndef TERN_INSPECTOR_OUTLINE_H
#define TERN_INSPECTOR_OUTLINE_H

#include "desk.h"

typedef struct OutlineRow {
    TernEntity entity;
    uint32_t depth;
} OutlineRow;

typedef struct Outline {
    TERN_ARRAY(OutlineRow) rows;
    TernMap open;      // The entities whose children show.
    TernEntity hidden; // The inspector's own camera.
    char search[128];  // With any, the rows are the matches, without their tree.
    bool flat;         // Likewise without a search.
    size_t total;      // Of entities.
    uint64_t stamp;
} Outline;

// Differs when entities come, go, or change their components or parent.
uint64_t tern_outline_stamp(const TernWorld *world);
void tern_outline_build(Outline *outline, const TernWorld *world);
void tern_outline_toggle(Outline *outline, TernEntity entity);
// Opens its ancestors and returns its row, or the count of rows.
size_t tern_outline_reveal(Outline *outline, const TernWorld *world, TernEntity entity);
void tern_outline_free(Outline *outline);

// Its name, or else what it most likely is. Returns `out`, which has LABEL_SIZE bytes, as do the next.
const char *tern_entity_label(const TernWorld *world, TernEntity entity, char *out);
// As a save has it.
const char *tern_entity_handle(TernEntity entity, char *out);
bool tern_entity_is_simulated(TernEntity entity);
// Sets the ids of the types that are likely to be components. Any struct could be one.
void tern_find_components(const TernWorld *world, TernBitset *components);
// Without the engine's prefix.
const char *tern_type_label(const TernType *type);
// Whether each word of `search` is in the text, in any letter case.
bool tern_text_matches(const char *text, const char *search);

#endif
