#include "edits.h"

#include <string.h>

#define NONE UINT32_MAX

static SpaceJoint opposite(SpaceJoint end)
{
    return end == SPACE_JOINT_ABOVE ? SPACE_JOINT_BELOW : SPACE_JOINT_ABOVE;
}

// Keeps `root` and what hangs on it, with parents first and otherwise in the order that they had. Here a parent may be
// any piece, or NONE. `moved` says where each went, or NONE.
static void tidy(SpaceDesign *design, uint32_t root, uint32_t moved[SPACE_MAX_PIECES])
{
    const SpaceDesign old = *design;
    memset(moved, 0xff, SPACE_MAX_PIECES * sizeof *moved);
    memset(design->pieces, 0, sizeof design->pieces);
    design->count = 0;
    if (root == NONE) {
        return;
    }
    moved[root] = design->count++;
    design->pieces[0] = (SpacePiece){.stage = old.pieces[root].stage, .symmetry = 1};
    memcpy(design->pieces[0].part, old.pieces[root].part, SPACE_NAME_SIZE);
    for (uint32_t before = 0; before < design->count;) {
        before = design->count;
        for (uint32_t i = 0; i < old.count; i++) {
            const uint32_t parent = old.pieces[i].parent;
            if (moved[i] == NONE && parent != NONE && moved[parent] != NONE) {
                moved[i] = design->count++;
                design->pieces[moved[i]] = old.pieces[i];
                design->pieces[moved[i]].parent = moved[parent];
            }
        }
    }
}

// Turns round the joints between the first piece and `root`, which is in its stack.
static void reroot(SpaceDesign *design, uint32_t root, uint32_t moved[SPACE_MAX_PIECES])
{
    const SpaceDesign old = *design;
    for (uint32_t at = root; at > 0; at = old.pieces[at].parent) {
        design->pieces[old.pieces[at].parent].parent = at;
        design->pieces[old.pieces[at].parent].joint = opposite(old.pieces[at].joint);
    }
    tidy(design, root, moved);
}

static uint32_t end_of_stack(const SpaceDesign *design, SpaceJoint end)
{
    uint32_t at = 0;
    while (space_design_joined(design, at, end)) {
        at = space_design_joined(design, at, end);
    }
    return at;
}

SpaceDesign space_edit_copy(const SpaceDesign *design, uint32_t piece)
{
    uint32_t moved[SPACE_MAX_PIECES];
    SpaceDesign copy = *design;
    copy.pieces[0].parent = NONE;
    tidy(&copy, piece, moved);
    return copy;
}

void space_edit_cut(SpaceDesign *design, uint32_t piece)
{
    uint32_t moved[SPACE_MAX_PIECES];
    design->pieces[piece].parent = NONE;
    tidy(design, piece ? 0 : NONE, moved);
}

void space_edit_delete(SpaceDesign *design, uint32_t piece)
{
    uint32_t moved[SPACE_MAX_PIECES];
    const uint32_t above = space_design_joined(design, piece, SPACE_JOINT_ABOVE);
    const uint32_t below = space_design_joined(design, piece, SPACE_JOINT_BELOW);
    const uint32_t heir = below ? below : above;
    SpacePiece *gone = &design->pieces[piece];
    if (heir) {
        SpacePiece taken = *gone;
        memcpy(taken.part, design->pieces[heir].part, SPACE_NAME_SIZE);
        taken.stage = design->pieces[heir].stage;
        design->pieces[heir] = taken;
    }
    if (above && below) {
        design->pieces[above].parent = below;
    }
    gone->parent = NONE;
    tidy(design, piece ? 0 : heir ? heir : NONE, moved);
}

bool space_edit_attach(SpaceKinds kinds, SpaceDesign *design, const SpaceDesign *held, SpaceSpot spot,
                       uint32_t symmetry, bool added[SPACE_MAX_PIECES])
{
    uint32_t moved[SPACE_MAX_PIECES];
    SpaceDesign whole = *design;
    SpaceDesign joined = *held;
    const uint32_t first = whole.count;
    const bool stacked = first > 0 && spot.joint != SPACE_JOINT_SIDE;
    const uint32_t displaced = stacked ? space_design_joined(design, spot.piece, spot.joint) : 0;
    if (first + held->count > SPACE_MAX_PIECES) {
        return tern_set_error("a craft has at most %d parts, counting a symmetrical ring as one", SPACE_MAX_PIECES);
    }
    if (stacked) {
        reroot(&joined, end_of_stack(&joined, opposite(spot.joint)), moved);
    }
    for (uint32_t i = 0; i < joined.count; i++) {
        whole.pieces[whole.count] = joined.pieces[i];
        whole.pieces[whole.count++].parent += first;
    }
    SpacePiece *piece = &whole.pieces[first];
    piece->parent = spot.piece;
    piece->joint = spot.joint;
    if (first > 0 && !stacked) {
        const bool round = space_kind_named(kinds, whole.pieces[spot.piece].part)->part.mounting == SPACE_MOUNT_STACK;
        piece->height = spot.height;
        piece->angle = round ? spot.angle : 0;
        piece->symmetry = round ? symmetry : 1;
    }
    if (displaced) {
        whole.pieces[displaced].parent = first + end_of_stack(&joined, spot.joint);
    }
    tidy(&whole, 0, moved);
    SpaceLayout layout;
    if (!space_design_lay_out(kinds, &whole, &layout)) {
        return false;
    }
    for (uint32_t i = 0; i < whole.count; i++) {
        added[moved[i]] = i >= first;
    }
    *design = whole;
    return true;
}

uint32_t space_edit_lead_with_helm(SpaceKinds kinds, SpaceDesign *design, uint32_t follow)
{
    uint32_t moved[SPACE_MAX_PIECES];
    bool in_stack[SPACE_MAX_PIECES] = {true};
    for (uint32_t i = 0; i < design->count; i++) {
        in_stack[i] |= design->pieces[i].joint != SPACE_JOINT_SIDE && in_stack[design->pieces[i].parent];
        if (in_stack[i] && space_kind_named(kinds, design->pieces[i].part)->helm) {
            reroot(design, i, moved);
            return follow < design->count ? moved[follow] : follow;
        }
    }
    return follow;
}

bool space_edit_is_automatic(SpaceKinds kinds, const SpaceDesign *design)
{
    SpaceDesign ordered = *design;
    bool same = true;
    space_design_order_stages(kinds, &ordered);
    for (uint32_t i = 0; i < design->count; i++) {
        same &= ordered.pieces[i].stage == design->pieces[i].stage;
    }
    return same;
}

void space_edit_stage_added(SpaceKinds kinds, SpaceDesign *design, const bool added[SPACE_MAX_PIECES])
{
    SpaceDesign ordered = *design;
    space_design_order_stages(kinds, &ordered);
    for (uint32_t i = 0; i < design->count; i++) {
        if (!added[i] || design->pieces[i].stage || !ordered.pieces[i].stage) {
            continue;
        }
        uint32_t stage = space_edit_close_stages(design) + 1;
        for (uint32_t k = 0; k < design->count; k++) {
            const bool fellow = ordered.pieces[k].stage == ordered.pieces[i].stage && design->pieces[k].stage;
            stage = fellow ? design->pieces[k].stage : stage;
        }
        design->pieces[i].stage = TERN_MIN(stage, (uint32_t)SPACE_MAX_STAGES);
    }
}

void space_edit_swap_stages(SpaceDesign *design, uint32_t a, uint32_t b)
{
    for (uint32_t i = 0; i < design->count; i++) {
        const uint32_t stage = design->pieces[i].stage;
        design->pieces[i].stage = stage == a ? b : stage == b ? a : stage;
    }
}

uint32_t space_edit_close_stages(SpaceDesign *design)
{
    uint32_t last = 0;
    for (uint32_t stage = 1; stage <= SPACE_MAX_STAGES; stage++) {
        bool used = false;
        for (uint32_t i = 0; i < design->count; i++) {
            if (design->pieces[i].stage == stage) {
                design->pieces[i].stage = last + 1;
                used = true;
            }
        }
        last += used;
    }
    return last;
}
