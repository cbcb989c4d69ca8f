#include "design.h"

#include <string.h>

static const SpaceKind *kind_of(SpaceKinds kinds, const SpaceDesign *design, uint32_t piece)
{
    return space_kind_named(kinds, design->pieces[piece].part);
}

uint32_t space_design_joined(const SpaceDesign *design, uint32_t parent, SpaceJoint end)
{
    for (uint32_t i = parent + 1; i < design->count; i++) {
        if (design->pieces[i].parent == parent && design->pieces[i].joint == end) {
            return i;
        }
    }
    return 0;
}

// Whether the end is a stack part's, and not the one by which it hangs on its own parent.
static bool end_is_open(SpaceKinds kinds, const SpaceDesign *design, uint32_t piece, SpaceJoint end)
{
    const SpaceJoint own = design->pieces[piece].joint;
    return kind_of(kinds, design, piece)->part.mounting == SPACE_MOUNT_STACK &&
           (piece == 0 || own == SPACE_JOINT_SIDE || own == end);
}

bool space_design_end_is_free(SpaceKinds kinds, const SpaceDesign *design, uint32_t piece, SpaceJoint end)
{
    return end_is_open(kinds, design, piece, end) && !space_design_joined(design, piece, end);
}

static bool check_side(const SpacePiece *piece, const SpaceKind *parent)
{
    const float reach = parent->part.height / 2;
    if (piece->symmetry < 1 || piece->symmetry > SPACE_MAX_SYMMETRY) {
        return tern_set_error("symmetry must be from 1 to %d", SPACE_MAX_SYMMETRY);
    }
    if (!(tern_abs(piece->height) <= reach + 0.001f)) {
        return tern_set_error("this height is past the end of \"%s\", which reaches %.0f cm from its middle",
                              parent->name, (double)reach * 100);
    }
    if (!(tern_abs(piece->angle) <= 360)) {
        return tern_set_error("angle must be from -360 to 360");
    }
    return parent->part.mounting == SPACE_MOUNT_STACK || (piece->symmetry == 1 && piece->angle == 0) ||
           tern_set_error("\"%s\" has only an outer face, so what it holds has no symmetry or angle", parent->name);
}

static uint32_t branching(const SpaceDesign *design, uint32_t piece)
{
    uint32_t count = 0;
    for (; piece > 0; piece = design->pieces[piece].parent) {
        const SpacePiece *own = &design->pieces[piece];
        const SpaceJoint before = own->parent == 0 ? SPACE_JOINT_BELOW : design->pieces[own->parent].joint;
        count += own->joint == SPACE_JOINT_SIDE || own->joint != before;
    }
    return count;
}

static bool check_piece(SpaceKinds kinds, const SpaceDesign *design, uint32_t index)
{
    const SpacePiece *piece = &design->pieces[index];
    const SpaceKind *kind = kind_of(kinds, design, index);
    if (!kind) {
        return tern_set_error("there is no part \"%.*s\"", SPACE_NAME_SIZE, piece->part);
    }
    if (piece->stage > SPACE_MAX_STAGES) {
        return tern_set_error("a craft has at most %d stages", SPACE_MAX_STAGES);
    }
    if (piece->stage > 0 && !space_kind_is_staged(kind)) {
        return tern_set_error("\"%s\" has no stage: only engines, decouplers and parachutes do", kind->name);
    }
    if ((index == 0 || piece->joint != SPACE_JOINT_SIDE) && kind->part.mounting != SPACE_MOUNT_STACK) {
        return tern_set_error("\"%s\" only goes on the side of another part", kind->name);
    }
    if (index == 0) {
        return true;
    }
    if (piece->parent >= index || (uint32_t)piece->joint > SPACE_JOINT_SIDE) {
        return tern_set_error("\"%s\" is joined to nothing", kind->name);
    }
    if (branching(design, index) > SPACE_MAX_BRANCHING) {
        return tern_set_error("a craft branches at most %d times in a row", SPACE_MAX_BRANCHING);
    }
    const SpaceKind *parent = kind_of(kinds, design, piece->parent);
    if (piece->joint == SPACE_JOINT_SIDE) {
        return check_side(piece, parent);
    }
    return (end_is_open(kinds, design, piece->parent, piece->joint) &&
            space_design_joined(design, piece->parent, piece->joint) == index) ||
           tern_set_error("\"%s\" has no free end %s it for \"%s\"", parent->name,
                          piece->joint == SPACE_JOINT_ABOVE ? "above" : "below", kind->name);
}

static void place_on(const SpacePlace *mount, const SpacePiece *piece, uint32_t copy, SpacePlace *place)
{
    const SpacePart *part = &place->kind->part;
    TernVec3 offset = {0, (mount->kind->part.height + part->height) / 2, 0};
    TernQuat turn = tern_quat_identity();
    if (piece->joint == SPACE_JOINT_SIDE) {
        const float degrees = piece->angle + 360 * (float)copy / (float)piece->symmetry;
        const float own = part->mounting == SPACE_MOUNT_STACK ? part->radius : 0;
        turn = tern_quat_from_axis_angle(tern_vec3(0, 1, 0), TERN_DEGREES(degrees));
        offset = tern_quat_rotate(turn, tern_vec3(space_kind_skin(mount->kind, piece->height) + own, piece->height, 0));
    } else if (piece->joint == SPACE_JOINT_BELOW) {
        offset.y = -offset.y;
        place->shroud = mount->kind->thrust > 0 ? mount->kind->part.height : 0;
    }
    place->position = tern_vec3_add(mount->position, tern_quat_rotate(mount->rotation, offset));
    place->rotation = tern_quat_normalize(tern_quat_mul(mount->rotation, turn));
}

static bool place_piece(SpaceKinds kinds, const SpaceDesign *design, uint32_t index, SpaceLayout *layout)
{
    const SpacePiece *piece = &design->pieces[index];
    const SpacePlace first = {
        .kind = kind_of(kinds, design, index), .piece = index, .stage = piece->stage, .rotation = {0, 0, 0, 1}};
    const uint32_t earlier = layout->count;
    const uint32_t copies = piece->joint == SPACE_JOINT_SIDE ? piece->symmetry : 1;
    if (index == 0) {
        layout->places[layout->count++] = first;
    }
    for (uint32_t mount = 0; mount < earlier; mount++) {
        for (uint32_t copy = 0; copy < copies && layout->places[mount].piece == piece->parent; copy++) {
            if (layout->count == SPACE_MAX_PLACES) {
                return tern_set_error("a craft has at most %d parts, counting those that symmetry makes",
                                      SPACE_MAX_PLACES);
            }
            SpacePlace *place = &layout->places[layout->count++];
            *place = first;
            place->mount = mount;
            place_on(&layout->places[mount], piece, copy, place);
        }
    }
    return true;
}

bool space_design_lay_out(SpaceKinds kinds, const SpaceDesign *design, SpaceLayout *layout)
{
    layout->count = layout->fault = 0;
    if (design->count == 0 || design->count > SPACE_MAX_PIECES) {
        return tern_set_error("a craft has from 1 to %d entries", SPACE_MAX_PIECES);
    }
    for (uint32_t i = 0; i < design->count; i++) {
        if (!check_piece(kinds, design, i) || !place_piece(kinds, design, i, layout)) {
            layout->count = 0;
            layout->fault = i;
            return false;
        }
    }
    return true;
}

// What goes off together, in the order of going off, for the parts that lie beyond so many stack decouplers.
enum {
    LIGHT,
    DROP_SIDES,
    STEPS
};

void space_design_order_stages(SpaceKinds kinds, SpaceDesign *design)
{
    uint32_t depths[SPACE_MAX_PIECES] = {0};
    uint32_t ranks[SPACE_MAX_PIECES] = {0};
    bool used[(SPACE_MAX_PIECES + 2) * STEPS] = {false};
    for (uint32_t i = 0; i < design->count; i++) {
        const SpaceKind *kind = kind_of(kinds, design, i);
        const bool ring = kind->decoupler && design->pieces[i].joint != SPACE_JOINT_SIDE;
        const uint32_t inner = i > 0 ? depths[design->pieces[i].parent] : 0;
        depths[i] = inner + ring;
        const uint32_t step = kind->decoupler && !ring ? DROP_SIDES : LIGHT;
        const bool parachute = !kind->decoupler && kind->thrust == 0;
        ranks[i] = (SPACE_MAX_PIECES - inner) * STEPS + step;
        ranks[i] = parachute ? (SPACE_MAX_PIECES + 1) * STEPS : ranks[i];
        used[ranks[i]] |= space_kind_is_staged(kind);
    }
    for (uint32_t i = 0; i < design->count; i++) {
        uint32_t stage = 0;
        for (uint32_t rank = 0; rank <= ranks[i]; rank++) {
            stage += used[rank];
        }
        design->pieces[i].stage =
            space_kind_is_staged(kind_of(kinds, design, i)) ? TERN_MIN(stage, (uint32_t)SPACE_MAX_STAGES) : 0;
    }
}

TernEntity space_assemble_part(TernWorld *world, const SpacePlace *place, TernEntity parent)
{
    const TernEntity part =
        space_kind_spawn(world, place->kind, parent,
                         TERN_VALUE(TernTransform, .position = place->position, .rotation = place->rotation));
    SpacePart *own = tern_edit(world, part, SpacePart);
    SpaceTank *tank = tern_edit(world, part, SpaceTank);
    if (!own) {
        tern_despawn(world, part);
        tern_set_error("the file of the part \"%s\" has gone bad since the game began", place->kind->name);
        return (TernEntity){0};
    }
    memcpy(own->title, place->kind->part.title, sizeof own->title);
    own->stage = place->stage;
    own->mount = (TernEntity){0};
    if (tank) {
        tank->fuel = (double)tank->capacity;
    }
    for (TernEntity child = tern_first_child(world, part); !tern_entity_is_null(child);) {
        const TernEntity next = tern_next_sibling(world, child);
        if (tern_has(world, child, SpaceShroud) && place->shroud > 0) {
            tern_edit(world, child, TernTransform)->scale.y = place->shroud;
        } else if (tern_has(world, child, SpaceShroud)) {
            tern_despawn(world, child);
        }
        child = next;
    }
    return part;
}

TernEntity space_assemble(TernWorld *world, const SpaceLayout *layout)
{
    TernEntity parts[SPACE_MAX_PLACES] = {{0}};
    const TernEntity craft = tern_spawn(world, (TernTransform));
    for (uint32_t i = 0; i < layout->count; i++) {
        parts[i] = space_assemble_part(world, &layout->places[i], craft);
        if (tern_entity_is_null(parts[i])) {
            tern_despawn(world, craft);
            return (TernEntity){0};
        }
        if (i > 0) {
            tern_edit(world, parts[i], SpacePart)->mount = parts[layout->places[i].mount];
        }
    }
    return craft;
}
