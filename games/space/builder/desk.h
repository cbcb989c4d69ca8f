// The builder's state, and what the player can do to it with any device.
#ifndef SPACE_DESK_H
#define SPACE_DESK_H

#include "../parts/stages.h"
#include "edits.h"

#include <tern/input.h>
#include <tern/ui.h>

#define SPACE_NO_PIECE UINT32_MAX
#define SPACE_PANEL_WIDTH 330.0f

enum {
    SPACE_UNDO_STEPS = 100,
};

/// What has the keyboard and the pad.
typedef enum SpaceFocus {
    SPACE_FOCUS_CRAFT,
    SPACE_FOCUS_PARTS,
    SPACE_FOCUS_STAGES,
    SPACE_FOCUS_SAVE,
    SPACE_FOCUS_REPLACE,
    SPACE_FOCUS_LOAD,
} SpaceFocus;

/// What is being carried to its place.
typedef struct SpaceHand {
    SpaceDesign held; ///< No pieces if the hand is empty.
    SpaceDesign rest; ///< What it can be joined to.
    SpaceLayout rest_layout;
    SpaceSpot spot;
    bool aimed;  ///< It has a spot.
    bool fits;   ///< And may be joined there.
    bool lifted; ///< It came off the craft.
} SpaceHand;

/// The craft stays at the origin, and the hangar's floor moves to meet it.
typedef struct SpaceHangar {
    TernEntity camera, sun, floor, walls, craft, loose;
    float yaw, pitch, zoom, raise;  ///< The player's: `zoom` and `raise` are relative to the framed craft.
    float distance, target, ground; ///< As they have eased.
    TernCameraView view;
    TernVec2 screen;
    uint64_t craft_key, loose_key; ///< Of what is spawned.
} SpaceHangar;

typedef struct SpaceListedFile {
    char *title, *path;
} SpaceListedFile;

typedef struct SpaceDesk {
    SpaceKinds kinds;
    TERN_ARRAY(SpaceDesign) history;
    size_t now; ///< The design, in `history`.
    SpaceHand hand;
    uint32_t selected, hovered, symmetry;

    // As it shows: with the hand's parts on it, if they fit.
    SpaceDesign shown;
    bool ghosts[SPACE_MAX_PIECES];
    SpaceLayout layout;
    SpaceStages stages;
    TernBounds bounds; ///< Of the design itself.

    SpaceHangar hangar;
    TernVec2 pointer, pressed_at;
    bool pointing;           ///< The mouse aims, not the keys.
    bool pressing;           ///< Its left button went down on a part.
    bool dragging;           ///< And then pulled it off.
    const SpaceKind *pulled; ///< It went down on this one's button, whose middle is `pressed_at`.
    float orbited;           ///< How far its right button has dragged.
    float repeat_clock;      ///< Of a key that is held.

    SpaceFocus focus;
    bool own_keys; ///< If a menu has the keys, it is the builder's.
    int group, gravity;
    TernUiTheme usual_theme;
    bool compact;
    char name[SPACE_NAME_SIZE]; ///< As it is being typed.
    TERN_ARRAY(SpaceListedFile) files;
    char notice[320];
    float notice_seconds;
    bool notice_is_bad;

    uint64_t chosen_key; ///< Of the SpaceChosen that was last seen.
    uint64_t stored_key; ///< Of the design as it was last opened or saved.
    bool from_own_file;  ///< Saving under its name needs no question.
} SpaceDesk;

void space_desk_forget_files(SpaceDesk *desk);
void space_desk_destroy(void *owner);
TERN_RESOURCE(SpaceBuilder, presentation, destroy(space_desk_destroy), opaque(SpaceDesk *, desk));

const SpaceDesign *space_desk_design(const SpaceDesk *desk);
uint64_t space_desk_key(const SpaceDesign *design);
/// Null if nothing is selected.
const SpacePiece *space_desk_selection(const SpaceDesk *desk);
/// The kind by which the hand holds its parts, or null.
const SpaceKind *space_desk_held(const SpaceDesk *desk);
TernBounds space_place_bounds(const SpacePlace *place);
TernBounds space_layout_bounds(const SpaceLayout *layout);
void space_desk_tell(SpaceDesk *desk, bool bad, const char *format, ...) TERN_PRINTF(3, 4);
/// Brings what shows up to date.
void space_desk_refresh(SpaceDesk *desk);

/// Makes it the design, as a step that can be undone. A bad one is refused, with a notice.
bool space_desk_commit(SpaceDesk *desk, const SpaceDesign *design);
/// The same for another craft altogether.
void space_desk_open(SpaceDesk *desk, const SpaceDesign *design);
/// -1 undoes and 1 redoes.
bool space_desk_can_step(const SpaceDesk *desk, int way);
void space_desk_step(SpaceDesk *desk, int way);

void space_desk_take(SpaceDesk *desk, const SpaceKind *kind);
/// Takes the selection and what hangs on it in hand, or a copy of that.
void space_desk_lift(SpaceDesk *desk, bool copy);
void space_desk_attach(SpaceDesk *desk);
void space_desk_put_back(SpaceDesk *desk);
/// What is in hand, or else the selection.
void space_desk_delete(SpaceDesk *desk);
void space_desk_set_symmetry(SpaceDesk *desk, uint32_t symmetry);
/// Moves the selection to an earlier or a later stage.
void space_desk_shift_stage(SpaceDesk *desk, int way);
/// Why it cannot be launched, or null.
const char *space_desk_obstacle(const SpaceDesk *desk);
void space_desk_launch(SpaceDesk *desk, TernWorld *world);

#endif
