// What entities inherit of TernRenderState.
#ifndef TERN_RENDER_STATES_H
#define TERN_RENDER_STATES_H

#include "render/core.h"

typedef struct States {
    bool any;                             // Some child inherits something. Otherwise the rest is out of date.
    TERN_ARRAY(TernRenderState) resolved; // For each entity of the hierarchy that has a state, with what it inherits.
    TERN_ARRAY(uint32_t) nearest;         // For each entity of the hierarchy, 1 more than the index of its own there.
    TernMap places;                       // From a parent to its place in the hierarchy.
    uint64_t version;                     // The hierarchy's when `places` was made, plus 1.
} States;

void tern_states_update(States *states, const TernWorld *world);
// What the children of an entity inherit. Null if that is nothing.
const TernRenderState *tern_states_below(const States *states, TernEntity parent);
// `own` with its unset fields filled in. Either may be null.
TernRenderState tern_state_merge(const TernRenderState *own, const TernRenderState *inherited);
void tern_states_free(States *states);

#endif
