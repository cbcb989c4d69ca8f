// Makes levels, with the same bytes on every machine. Everything that it is given is copied, and a mistake asserts.
//
//     TombBuilder *builder = tomb_builder_create();
//     tomb_add_explorer(builder);
//     int room = tomb_build_room(builder, &(TombRoomDesc){.ceiling = 12, .map = "..4\n"
//                                                                              "..#\n"});
//     tomb_build_entity(builder, 0, room, tomb_floor_point(builder, room, 0, 0), 0, 0);
//     void *file = tomb_builder_encode(builder, &size);
//
// Rooms are planned in sectors of the world, with heights in clicks UP: a height h is the level's y = -256 h. Points
// and meshes are in the level's own space, with y down.
#ifndef TOMB_BUILDER_H
#define TOMB_BUILDER_H

#include "../level/level.h"
#include "shape.h"

typedef struct TombBuilder TombBuilder;

TombBuilder *tomb_builder_create(void);
/// Both end the builder. Free the level with tomb_level_destroy, and the file with tern_free.
TombLevelData *tomb_builder_finish(TombBuilder *builder);
void *tomb_builder_encode(TombBuilder *builder, size_t *size);

/// Takes another level's models, animations, static types, sprites, textures, palette and sounds. Call it first. Models
/// added later with a type that is already there are left out. To make many levels quickly, build the models once into
/// a level with no rooms, and borrow from that.
void tomb_build_borrow(TombBuilder *builder, const TombLevelData *level);

// Pictures.

typedef struct TombPictureDesc {
    int width, height;        ///< Up to 256.
    const TernColor8 *texels; ///< sRGB, in rows from the top. An alpha under 128 is a hole.
    int count;                ///< Of such pictures, one after another; default 1. Each wall or floor tile takes one.
    bool animated;            ///< They are the frames of one picture instead.
    bool glows;               ///< In a room it is shown as drawn, whatever the light.
} TombPictureDesc;

TombPicture tomb_build_picture(TombBuilder *builder, const TombPictureDesc *desc);
/// A picture that faces the camera and stands on its anchor, with its size in the world. Returns its index; pictures
/// that were given together become consecutive sprites.
int tomb_build_sprite(TombBuilder *builder, TombPicture picture, int width, int height);
/// Makes consecutive sprites the look of an entity type, such as a pickup.
void tomb_build_sequence(TombBuilder *builder, int type, int first_sprite, int count);

// Meshes, models and animations.

/// Returns the mesh's number, and frees and empties the shape. A vertex's normal is the mean of its faces'.
int tomb_build_mesh(TombBuilder *builder, TombShape *shape);
/// The same for scenery, with shades in place of normals. Returns the id of a new static type.
int tomb_build_static_type(TombBuilder *builder, TombShape *shape, bool solid);

enum {
    TOMB_MOST_JOINTS = 32
};

typedef struct TombJointDesc {
    int mesh;
    int parent;       ///< An earlier joint; they come depth first. The first has none.
    TombVec16 offset; ///< From the parent.
} TombJointDesc;

/// The animations added next are this model's, counted from 0.
void tomb_build_model(TombBuilder *builder, int type, const TombJointDesc *joints, int joint_count);

typedef struct TombKeyframeDesc {
    TombVec16 offset;                      ///< Of the first joint.
    TombVec16 rotations[TOMB_MOST_JOINTS]; ///< Pitch, yaw and roll, 65,536 to a turn. They are kept in steps of 64.
    TombBounds bounds;                     ///< If all zero, those of the posed meshes.
} TombKeyframeDesc;

/// With this goal, on the frames from `low` to `high`, go to that animation and frame.
typedef struct TombDispatchDesc {
    int goal, low, high, animation, frame;
} TombDispatchDesc;

typedef enum TombCommandCode {
    TOMB_CODE_MOVE = 1,   ///< At the end: x, y, z.
    TOMB_CODE_JUMP,       ///< At the end: the vertical and the forward speed.
    TOMB_CODE_FREE_HANDS, ///< At the end.
    TOMB_CODE_FINISH,     ///< At the end.
    TOMB_CODE_SOUND,      ///< A frame and a sound id.
    TOMB_CODE_EFFECT,     ///< A frame and an effect.
} TombCommandCode;

typedef struct TombCommandDesc {
    TombCommandCode code;
    int values[3];
} TombCommandDesc;

/// Animations are counted from the model's first, and may be yet to come. Frames are counted from their animation's.
typedef struct TombAnimationDesc {
    int state;
    int frames;                  ///< Default 1.
    int rate;                    ///< Frames between keyframes; default 1.
    int32_t speed, acceleration; ///< 16.16.
    int next_animation, next_frame;
    /// It takes ceil((frames - 1) / rate) + 1. If there are fewer the last is held, and with none it is at rest.
    const TombKeyframeDesc *keyframes;
    int keyframe_count;
    const TombDispatchDesc *dispatches; ///< The first that fits wins.
    int dispatch_count;
    const TombCommandDesc *commands;
    int command_count;
} TombAnimationDesc;

/// Returns its number in the model.
int tomb_build_animation(TombBuilder *builder, const TombAnimationDesc *desc);
/// The bounds of the latest model in a pose, whatever the keyframe's own say.
TombBounds tomb_build_pose_bounds(const TombBuilder *builder, const TombKeyframeDesc *keyframe);

// Sounds.

typedef struct TombSoundDesc {
    const float *samples; ///< Mono, from -1 to 1.
    int length;           ///< In samples.
    int count;            ///< Of such sounds, one after another, to pick from; default 1, and at most 15.
    int rate;             ///< Default 22,050.
    float volume;         ///< Default 1.
    bool loop, vary;      ///< `vary`: in pitch.
} TombSoundDesc;

void tomb_build_sound(TombBuilder *builder, int id, const TombSoundDesc *desc);
/// Mono samples as a 16-bit WAV file. Free it with tern_free.
void *tomb_encode_wave(const float *samples, int length, int rate, size_t *size);

// Rooms. Those that touch are joined: sideways where open squares lie side by side, and vertically where one's flat
// floor is at another's flat ceiling. So leave a square of wall, or a click of rock, between those that should not be.
// A sector cannot be both a floor and a doorway, so next to an open floor keep the room's own at least as high.

/// Zero pictures are the room's, and a room's are a plain grid.
typedef struct TombLook {
    TombPicture floor, wall, ceiling; ///< A square's `wall` is on its own sides, as its neighbours see them.
} TombLook;

typedef struct TombSquare {
    bool wall;
    int floor, ceiling;                 ///< A sloped floor's highest point, and a sloped ceiling's lowest.
    int tilt_x, tilt_z;                 ///< The floor's rise in clicks toward +x and +z,
    int ceiling_tilt_x, ceiling_tilt_z; ///< and the ceiling's.
    bool deadly;                        ///< Creatures walk neither here nor on a steep slope.
    bool blockable;                     ///< A door or block may close its box to creatures.
    TombLook look;
} TombSquare;

/// What a symbol of a map stands for. Its floor and ceiling are added to the room's.
typedef struct TombLegend {
    char symbol;
    TombSquare square;
} TombLegend;

typedef struct TombRoomDesc {
    int x, z;         ///< Its lowest square. The ring of walls comes around it.
    int width, depth; ///< Along x and z, if there is no map. At most 29.
    /// Seen from above: x runs to the right and z up, so the LAST line is at `z`. Each line ends in '\n'. '#' and ' '
    /// are wall, '.' is the floor, and '1' to '9' are that many clicks above it.
    const char *map;
    const TombLegend *legend; ///< For other symbols. It ends with a zero symbol.
    int floor, ceiling;       ///< Over a floor of 0 or more, the ceiling defaults to 16 above it.
    bool water;
    int layer;      ///< Only rooms of one layer are joined.
    float darkness; ///< Without lights: 0 shows pictures as drawn, and 1 is black.
    int detail;     ///< Faces along a sector's side, for finer light; default 1.
    TombLook look;
    TombPicture surface; ///< Of its water; zero draws none.
    TombPicture frieze;  ///< A band around the walls,
    int frieze_height;   ///< from this height to 4 above it. A multiple of 4.
} TombRoomDesc;

/// Returns its number.
int tomb_build_room(TombBuilder *builder, const TombRoomDesc *desc);
/// A new room that a flip swaps with `room`: a copy of it as it is now, with its triggers, lights and scenery, to be
/// changed through tomb_build_square. Where it meets a room with no alternate, keep the opening as it is.
int tomb_build_alternate(TombBuilder *builder, int room, bool water);
/// A square to change, with heights in the world. It lasts as long as the builder.
TombSquare *tomb_build_square(TombBuilder *builder, int room, int x, int z);

/// The middle of a sector, at a height.
TombVec32 tomb_sector_point(int x, int z, int height);
/// The middle of a square's floor.
TombVec32 tomb_floor_point(const TombBuilder *builder, int room, int x, int z);

/// Lights entities, and is baked into the rooms with shadows. A strength of 1 lifts black to the picture as drawn. It
/// fades to nothing at `reach`.
void tomb_build_light(TombBuilder *builder, int room, TombVec32 position, float strength, int reach);
void tomb_build_static(TombBuilder *builder, int room, int id, TombVec32 position, int yaw);
/// One that `glows` is at full brightness.
void tomb_build_room_sprite(TombBuilder *builder, int room, int sprite, TombVec32 position, bool glows);

// What happens in them.

/// Returns its index. Lara is type 0. `flags` are the file's.
int tomb_build_entity(TombBuilder *builder, int type, int room, TombVec32 position, int yaw, int flags);
/// Both return an index in the list that cameras and sinks share.
int tomb_build_camera(TombBuilder *builder, int room, TombVec32 position);
int tomb_build_sink(TombBuilder *builder, int room, TombVec32 position, int strength);
void tomb_build_sound_source(TombBuilder *builder, int id, TombVec32 position, bool unflipped, bool flipped);
/// Appends a tick of the cinematic camera. Its points are from the scene's origin, and its angles 65,536 to a turn.
void tomb_build_cinematic_frame(TombBuilder *builder, TombCinematicFrame frame);

typedef enum TombWhen {
    TOMB_WHEN_PLAIN,
    TOMB_WHEN_PAD,
    TOMB_WHEN_SWITCH,
    TOMB_WHEN_KEY,
    TOMB_WHEN_PICKUP,
    TOMB_WHEN_HEAVY,
    TOMB_WHEN_ANTIPAD,
    TOMB_WHEN_COMBAT,
    TOMB_WHEN_DUMMY,
} TombWhen;

/// The file's numbers plus one, so that zero ends a list.
typedef enum TombDo {
    TOMB_DO_ENTITY = 1,
    TOMB_DO_CAMERA,
    TOMB_DO_CURRENT,
    TOMB_DO_FLIP,
    TOMB_DO_FLIP_ON,
    TOMB_DO_FLIP_OFF,
    TOMB_DO_LOOK_AT,
    TOMB_DO_END,
    TOMB_DO_MUSIC,
    TOMB_DO_EFFECT,
    TOMB_DO_SECRET,
} TombDo;

typedef struct TombActionDesc {
    TombDo what;
    int parameter;
    int seconds, glide; ///< These and `once` are a camera's.
    bool once;
} TombActionDesc;

/// `{.x = 2, .z = 3, .when = TOMB_WHEN_SWITCH, .entity = lever, .actions = {{.what = TOMB_DO_ENTITY, .parameter =
/// door}}}`
typedef struct TombTriggerDesc {
    int x, z;
    int width, depth; ///< Default 1.
    TombWhen when;
    int entity; ///< The switch, keyhole or pickup.
    int timer;
    int mask; ///< Default 31.
    bool once;
    TombActionDesc actions[8];
} TombTriggerDesc;

/// A column has one trigger, so this replaces any. Over an open floor it goes to the bottom of the column.
void tomb_build_trigger(TombBuilder *builder, int room, const TombTriggerDesc *desc);

#endif
