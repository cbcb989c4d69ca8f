#include "desk.h"

#include "../parts/catalogue.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void space_desk_forget_files(SpaceDesk *desk)
{
    for (size_t i = 0; i < desk->files.count; i++) {
        tern_free(desk->files.items[i].title);
        tern_free(desk->files.items[i].path);
    }
    tern_array_free(&desk->files);
}

void space_desk_destroy(void *owner)
{
    SpaceDesk *desk = ((SpaceBuilder *)owner)->desk;
    space_desk_forget_files(desk);
    tern_array_free(&desk->history);
    tern_free(desk);
}

const SpaceDesign *space_desk_design(const SpaceDesk *desk)
{
    return &desk->history.items[desk->now];
}

uint64_t space_desk_key(const SpaceDesign *design)
{
    return tern_hash_bytes(design, sizeof *design, 0);
}

const SpacePiece *space_desk_selection(const SpaceDesk *desk)
{
    const SpaceDesign *design = space_desk_design(desk);
    return desk->selected < design->count ? &design->pieces[desk->selected] : NULL;
}

const SpaceKind *space_desk_held(const SpaceDesk *desk)
{
    return desk->hand.held.count ? space_kind_named(desk->kinds, desk->hand.held.pieces[0].part) : NULL;
}

TernBounds space_place_bounds(const SpacePlace *place)
{
    const TernAffine at = tern_affine_from_trs(place->position, place->rotation, tern_vec3(1, 1, 1));
    const SpacePart *part = &place->kind->part;
    const TernVec3 half = {part->radius, part->height / 2, part->radius};
    return part->mounting == SPACE_MOUNT_STACK
               ? (TernBounds){tern_vec3_sub(place->position, half), tern_vec3_add(place->position, half)}
               : tern_bounds_transform((TernBounds){place->kind->lower, place->kind->upper}, &at);
}

TernBounds space_layout_bounds(const SpaceLayout *layout)
{
    TernBounds bounds = {{0, 0, 0}, {0, 0, 0}};
    for (uint32_t i = 0; i < layout->count; i++) {
        bounds = tern_bounds_merge(bounds, space_place_bounds(&layout->places[i]));
    }
    return bounds;
}

void space_desk_tell(SpaceDesk *desk, bool bad, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(desk->notice, sizeof desk->notice, format, arguments);
    va_end(arguments);
    desk->notice_seconds = bad ? 8 : 3;
    desk->notice_is_bad = bad;
}

// Keeps automatic stages automatic, and the player's own as they are.
static void restage(const SpaceDesk *desk, SpaceDesign *design, const bool *added)
{
    if (space_edit_is_automatic(desk->kinds, space_desk_design(desk))) {
        space_design_order_stages(desk->kinds, design);
    } else if (added) {
        space_edit_stage_added(desk->kinds, design, added);
    }
    space_edit_close_stages(design);
}

void space_desk_refresh(SpaceDesk *desk)
{
    SpaceHand *hand = &desk->hand;
    desk->shown = hand->held.count ? hand->rest : *space_desk_design(desk);
    memset(desk->ghosts, 0, sizeof desk->ghosts);
    hand->fits = hand->held.count && hand->aimed &&
                 space_edit_attach(desk->kinds, &desk->shown, &hand->held, hand->spot, desk->symmetry, desk->ghosts);
    if (hand->fits) {
        restage(desk, &desk->shown, desk->ghosts);
    }
    space_design_lay_out(desk->kinds, &desk->shown, &desk->layout);
    space_stages_of_layout(&desk->layout, &desk->stages);
    if (!hand->held.count) {
        desk->bounds = space_layout_bounds(&desk->layout);
    }
}

void space_desk_put_back(SpaceDesk *desk)
{
    desk->hand.held.count = 0;
    desk->dragging = desk->pressing = false;
    space_desk_refresh(desk);
}

bool space_desk_commit(SpaceDesk *desk, const SpaceDesign *design)
{
    SpaceLayout layout;
    const SpaceDesign next = *design;
    if (next.count > 0 && !space_design_lay_out(desk->kinds, &next, &layout)) {
        space_desk_tell(desk, true, "Not possible: %s", tern_error());
        return false;
    }
    if (space_desk_key(&next) != space_desk_key(space_desk_design(desk))) {
        if (desk->now == SPACE_UNDO_STEPS) {
            memmove(desk->history.items, desk->history.items + 1, desk->now-- * sizeof next);
        }
        desk->history.count = ++desk->now;
        tern_array_push(&desk->history, next);
    }
    space_desk_put_back(desk);
    return true;
}

void space_desk_open(SpaceDesk *desk, const SpaceDesign *design)
{
    desk->selected = SPACE_NO_PIECE;
    desk->hangar.zoom = 1;
    desk->hangar.raise = 0;
    desk->from_own_file = false;
    desk->stored_key = space_desk_key(design);
    space_desk_commit(desk, design);
}

bool space_desk_can_step(const SpaceDesk *desk, int way)
{
    return way < 0 ? desk->now > 0 : desk->now + 1 < desk->history.count;
}

void space_desk_step(SpaceDesk *desk, int way)
{
    if (!desk->hand.held.count && space_desk_can_step(desk, way)) {
        const SpaceDesign *before = space_desk_design(desk);
        desk->now = way < 0 ? desk->now - 1 : desk->now + 1;
        desk->selected = SPACE_NO_PIECE;
        space_desk_tell(desk, false, way < 0 ? "Undone" : "Redone");
        desk->from_own_file &= strcmp(before->name, space_desk_design(desk)->name) == 0;
    }
    space_desk_put_back(desk);
}

static void hold(SpaceDesk *desk, const SpaceDesign *held, uint32_t cut)
{
    SpaceHand *hand = &desk->hand;
    *hand = (SpaceHand){.held = *held, .rest = *space_desk_design(desk), .lifted = cut != SPACE_NO_PIECE};
    if (hand->lifted) {
        const SpacePiece *piece = &hand->rest.pieces[cut];
        hand->spot = (SpaceSpot){piece->parent, piece->joint, piece->height, piece->angle};
        hand->aimed = true;
        space_edit_cut(&hand->rest, cut);
    }
    space_design_lay_out(desk->kinds, &hand->rest, &hand->rest_layout);
    space_desk_refresh(desk);
}

void space_desk_take(SpaceDesk *desk, const SpaceKind *kind)
{
    SpaceDesign held = {.count = 1, .pieces = {{.symmetry = 1}}};
    memcpy(held.pieces[0].part, kind->name, SPACE_NAME_SIZE);
    hold(desk, &held, SPACE_NO_PIECE);
    if (desk->hand.rest.count == 0) {
        desk->hand.aimed = true;
        space_desk_attach(desk);
        space_desk_put_back(desk);
    }
}

void space_desk_lift(SpaceDesk *desk, bool copy)
{
    const SpacePiece *piece = space_desk_selection(desk);
    if (!piece || desk->hand.held.count) {
        return;
    }
    if (desk->selected == 0 && !copy) {
        space_desk_tell(desk, false, "This part stays: the others hang on it");
        return;
    }
    const SpaceDesign held = space_edit_copy(space_desk_design(desk), desk->selected);
    desk->symmetry = piece->joint == SPACE_JOINT_SIDE ? piece->symmetry : desk->symmetry;
    hold(desk, &held, copy ? SPACE_NO_PIECE : desk->selected);
}

void space_desk_attach(SpaceDesk *desk)
{
    const SpaceHand *hand = &desk->hand;
    SpaceDesign design = hand->rest;
    bool added[SPACE_MAX_PIECES] = {false};
    if (!hand->held.count || !hand->aimed) {
        return;
    }
    if (!space_edit_attach(desk->kinds, &design, &hand->held, hand->spot, desk->symmetry, added)) {
        space_desk_tell(desk, true, "Not possible: %s", tern_error());
        return;
    }
    uint32_t first = 0;
    while (!added[first]) {
        first++;
    }
    restage(desk, &design, added);
    first = space_edit_lead_with_helm(desk->kinds, &design, first);
    restage(desk, &design, NULL);
    desk->selected = space_desk_commit(desk, &design) ? first : desk->selected;
}

void space_desk_delete(SpaceDesk *desk)
{
    SpaceDesign design = desk->hand.held.count ? desk->hand.rest : *space_desk_design(desk);
    if (!desk->hand.held.count && space_desk_selection(desk)) {
        space_edit_delete(&design, desk->selected);
        space_edit_lead_with_helm(desk->kinds, &design, SPACE_NO_PIECE);
    }
    restage(desk, &design, NULL);
    desk->selected = SPACE_NO_PIECE;
    space_desk_commit(desk, &design);
}

void space_desk_set_symmetry(SpaceDesk *desk, uint32_t symmetry)
{
    const SpacePiece *piece = space_desk_selection(desk);
    SpaceDesign design = *space_desk_design(desk);
    desk->symmetry = symmetry;
    if (!desk->hand.held.count && piece && piece->joint == SPACE_JOINT_SIDE &&
        space_kind_named(desk->kinds, design.pieces[piece->parent].part)->part.mounting == SPACE_MOUNT_STACK) {
        design.pieces[desk->selected].symmetry = symmetry;
        space_desk_commit(desk, &design);
    }
}

void space_desk_shift_stage(SpaceDesk *desk, int way)
{
    const SpacePiece *selection = space_desk_selection(desk);
    if (desk->hand.held.count || !selection || !space_kind_is_staged(space_kind_named(desk->kinds, selection->part))) {
        return;
    }
    // A part that shares its stage first gets one of its own, between that and the next.
    SpaceDesign design = *space_desk_design(desk);
    const uint32_t last = space_edit_close_stages(&design);
    const uint32_t old = design.pieces[desk->selected].stage;
    bool shared = false;
    for (uint32_t i = 0; i < design.count; i++) {
        shared |= i != desk->selected && old > 0 && design.pieces[i].stage == old;
    }
    uint32_t stage = way > 0 ? old + 1 : old;
    if (shared && last < SPACE_MAX_STAGES) {
        for (uint32_t i = 0; i < design.count; i++) {
            design.pieces[i].stage += design.pieces[i].stage >= stage;
        }
    } else {
        stage = way > 0 ? TERN_MIN(stage, (uint32_t)SPACE_MAX_STAGES) : old - (old > 1);
    }
    design.pieces[desk->selected].stage = stage;
    space_edit_close_stages(&design);
    space_desk_commit(desk, &design);
}

const char *space_desk_obstacle(const SpaceDesk *desk)
{
    const SpaceDesign *design = space_desk_design(desk);
    for (uint32_t i = 0; i < design->count; i++) {
        if (space_kind_named(desk->kinds, design->pieces[i].part)->helm) {
            return NULL;
        }
    }
    return "It needs a capsule, a cabin or a probe core";
}

void space_desk_launch(SpaceDesk *desk, TernWorld *world)
{
    if (space_desk_obstacle(desk)) {
        space_desk_tell(desk, true, "%s", space_desk_obstacle(desk));
    } else {
        tern_send(world, (SpaceChoice, .design = *space_desk_design(desk), .launch = true));
    }
}
