// The inspector's state, and its panels.
#ifndef TERN_INSPECTOR_PANELS_H
#define TERN_INSPECTOR_PANELS_H

#include "inspector/model/outline.h"
#include "inspector/model/profile.h"
#include "inspector/model/space.h"
#include "inspector/model/timeline.h"
#include "kit.h"
#include "platform/tap.h"

typedef enum Tab {
    TAB_ENTITIES,
    TAB_RESOURCES,
    TAB_CREATE,
    TAB_COUNT
} Tab;
typedef enum Tool {
    TOOL_MOVE,
    TOOL_TURN,
    TOOL_SCALE,
    TOOL_COUNT
} Tool;

// Handles 0 to 2 are the axes, and 3 to 5 the planes across them.
enum {
    HANDLE_PLANES = 3,
    HANDLE_CENTER = 6,
    NO_HANDLE = 7,
    GIZMO_SIZE = 90
};
// The ids of widgets that a key can reach.
enum {
    SAVE_SCENE = 10,
    SEARCH_ENTITIES = 20
};

typedef struct Gizmo {
    Tool tool;
    bool local;
    int handle;          // Under the pointer, or held.
    TernTransform start; // These are of when it was taken hold of.
    Sight sight;         // A camera that follows the entity would else carry it off.
    TernVec3 origin, axes[3], toward_eye, grip;
    float size;
    TernVec2 tangent; // The way on the screen that turns it forward.
    char reading[48];
} Gizmo;

typedef struct Flier {
    bool on;
    TernEntity entity;
    TernVec3 eye;
    TernQuat level;             // What yaw and pitch count from.
    float yaw, pitch, distance; // The distance is to what it circles.
    int button;                 // That steers it.
} Flier;

// Something to place.
typedef struct Ware {
    const char *label, *hint;
    Edit create;
} Ware;

typedef struct Shelf {
    TERN_ARRAY(Ware) wares;
    TernArena arena;
    Ware held; // It has no label while nothing is being placed.
    char path[LINE_BYTES], search[LINE_BYTES];
    Scroll scroll;
} Shelf;

typedef struct Browser {
    Tab tab;
    Outline outline;
    Scroll entities, resources;
    char search[128]; // Of resources.
    TernEntity revealed, carried;
    uint64_t version;
    double built;
} Browser;

typedef struct Details {
    const TernType *resource; // Shown in place of an entity.
    const TernType *added;    // A new component, to scroll to.
    Scroll scroll;
    TernMap flipped; // What is not open or closed as it is by default.
    TernQuat turn;   // The rotation that was last edited, and its angles, which it alone would not give back.
    TernVec3 degrees;
} Details;

typedef struct Inspector {
    Desk desk;
    Kit kit;
    Timeline timeline;
    Profile profile;
    Browser browser;
    Details details;
    Shelf shelf;
    Gizmo gizmo;
    Flier camera;
    Sight sight;
    TernDVec3 origin; // Where the world's was in the last frame.
    TernRect viewport, save_button;
    float frame_seconds;
    float left, right, drawer; // The sizes of the panels.
    Scroll systems;
    char system_search[128], scene_path[LINE_BYTES];
    bool open, shows_schedule, by_time;
    bool playing;  // The game has the keys, and the pointer in the viewport.
    bool dragging; // Edits join into one deed.

    InputTap tap;
    InputTap *earlier_tap;
    bool taken[TERN_CONTROL_COUNT]; // The game did not see it go down.
    TernVec2 latest_pointer;
    bool toggled, awake;
    bool has_input, was_captured, captured, typing;
} Inspector;

TERN_RESOURCE(TernInspectorState, presentation, opaque(Inspector *, inspector));

// Each of these paints a part of the screen, and acts on the input.

void tern_inspector_layout(Inspector *inspector);
void tern_inspector_browser(Inspector *inspector, TernRect area);
void tern_inspector_shelf(Inspector *inspector, TernRect search, TernRect area);
void tern_inspector_details(Inspector *inspector, TernRect area);
void tern_inspector_schedule(Inspector *inspector, TernRect area);

// commands.c: what both a button and a key can do.

typedef enum Command {
    COMMAND_MOVE, // These three are the tools.
    COMMAND_TURN,
    COMMAND_SCALE,
    COMMAND_SPACE,
    COMMAND_UNDO,
    COMMAND_REDO,
    COMMAND_DUPLICATE,
    COMMAND_DELETE,
    COMMAND_SAVE,
    COMMAND_FOCUS,
    COMMAND_CAMERA,
    COMMAND_PLAY,
    COMMAND_SCHEDULE,
    COMMAND_SEARCH,
    COMMAND_BACK,
    COMMAND_PAUSE,
    COMMAND_STEP,
    COMMAND_COUNT,
} Command;

void tern_inspector_keys(Inspector *inspector);
// A button with the command's tip.
void tern_inspector_button(Inspector *inspector, TernRect rect, Command command, const char *label, unsigned flags);
void tern_inspector_select(Inspector *inspector, TernEntity entity);
// Offers the open popup a file name that is not taken.
void tern_inspector_offer_path(Inspector *inspector, const char *stem);
// Null unless it is alive.
TernEntity tern_inspector_selected(const Inspector *inspector);

// fields.c

typedef struct Form {
    Inspector *inspector;
    TernRect rest; // Rows are cut from its top.
} Form;

// A row for each field of the component or resource.
void tern_form_fields(Form *form, TernEntity entity, const TernType *type);
// Cuts a row, labels it, and returns the room for its control.
TernRect tern_form_row(Form *form, const char *label, int depth);
// Returns whether another was chosen. `simulated` offers only the simulation's.
bool tern_form_entity(Form *form, uint64_t id, TernRect rect, TernEntity *entity, bool simulated);
// Whether what `id` heads is open, after a click on `rect` has turned that round.
bool tern_form_fold(Form *form, uint64_t id, TernRect rect, bool open_by_default);

// values.c: the control for one value.

typedef struct Slot {
    Place place;
    const TernType *type;
    const char *path; // As "Transform.position.x".
    uint64_t id;
    size_t chars; // The length of an array of them.
} Slot;

// Read anew after every edit, which moves lists.
const void *tern_slot_value(const Form *form, const Slot *slot);
// What is inside a struct of one field, such as a unit.
const TernType *tern_type_unwrapped(const TernType *type);
bool tern_slot_is_simple(const TernType *type);
void tern_slot_show(Form *form, const Slot *slot, TernRect rect);

// flier.c: the free camera.

void tern_flier_switch(Inspector *inspector, bool on);
void tern_flier_focus(Inspector *inspector);
void tern_flier_steer(Inspector *inspector);
// With a frame's world, so that the entity is presentation.
void tern_flier_place(Inspector *inspector, TernWorld *world);

// viewport.c and gizmo.c. They act on the picture that was last drawn, and paint when the next is known.

void tern_viewport_work(Inspector *inspector);
void tern_viewport_paint(Inspector *inspector);
void tern_viewport_line(Inspector *inspector, TernVec3 from, TernVec3 to, float width, Ink ink);
void tern_gizmo_work(Inspector *inspector);
void tern_gizmo_paint(Inspector *inspector);

#endif
