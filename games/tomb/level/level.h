// A level file's contents as plain arrays, in the file's order and with its own numbers. Nothing here knows the rules.
#ifndef TOMB_LEVEL_H
#define TOMB_LEVEL_H

#include <tern/core.h>

/// Items and their count.
#define TOMB_SPAN(Type) \
    struct {            \
        Type *items;    \
        uint32_t count; \
    }

enum {
    TOMB_NO_ROOM = 255, ///< Above or below a sector.
    TOMB_NO_BOX = 0xffff,
    TOMB_NO_ANIMATION = 0xffff,
    TOMB_WALL_CLICKS = -127,
    TOMB_PAGE_SIZE = 256,
    TOMB_SOUND_IDS = 256,
    TOMB_FARTHEST = 1 << 22, ///< From the origin, in a checked level.
};

typedef struct TombVec16 {
    int16_t x, y, z;
} TombVec16;

typedef struct TombVec32 {
    int32_t x, y, z;
} TombVec32;

typedef struct TombBounds {
    TombVec16 min, max;
} TombBounds;

typedef struct TombFace {
    uint16_t vertices[4]; ///< A triangle has three.
    uint16_t texture;     ///< An object texture, or for a coloured face a palette index.
} TombFace;
typedef TOMB_SPAN(TombFace) TombFaces;

typedef struct TombRoomVertex {
    TombVec16 position; ///< x and z from the room's corner, and the world's y.
    int16_t shade;
} TombRoomVertex;

typedef struct TombRoomSprite {
    uint16_t vertex, sprite;
} TombRoomSprite;

typedef struct TombPortal {
    uint16_t room;
    TombVec16 normal, corners[4];
} TombPortal;

typedef struct TombSector {
    uint16_t floor_data, box;
    uint8_t below, above;
    int8_t floor, ceiling; ///< In clicks.
} TombSector;

typedef struct TombLight {
    TombVec32 position;
    int16_t intensity;
    int32_t falloff;
} TombLight;

typedef struct TombRoomStatic {
    TombVec32 position;
    int16_t yaw, shade;
    uint16_t id;
} TombRoomStatic;

typedef struct TombRoom {
    int32_t x, z, bottom, top;
    TOMB_SPAN(TombRoomVertex) vertices;
    TombFaces quads, triangles;
    TOMB_SPAN(TombRoomSprite) sprites;
    TOMB_SPAN(TombPortal) portals;
    uint16_t columns_x, columns_z;
    TOMB_SPAN(TombSector) sectors; ///< At x * columns_z + z.
    int16_t ambient;
    TOMB_SPAN(TombLight) lights;
    TOMB_SPAN(TombRoomStatic) statics;
    int16_t alternate;
    uint16_t flags; ///< The lowest bit: water.
} TombRoom;

typedef struct TombMesh {
    TombVec16 center;
    int16_t radius;
    uint16_t flags;
    TOMB_SPAN(TombVec16) vertices;
    TOMB_SPAN(TombVec16) normals; ///< It has these or `shades`.
    TOMB_SPAN(int16_t) shades;
    TombFaces quads, triangles, colored_quads, colored_triangles;
} TombMesh;

typedef struct TombAnimation {
    uint32_t frame_offset; ///< In bytes.
    uint8_t rate;
    uint16_t state;
    int32_t speed, acceleration; ///< 16.16.
    uint16_t first, last, next_animation, next_frame, change_count, first_change, command_count, first_command;
} TombAnimation;

typedef struct TombStateChange {
    uint16_t goal, dispatch_count, first_dispatch;
} TombStateChange;

typedef struct TombDispatch {
    int16_t low, high, animation, frame;
} TombDispatch;

typedef struct TombModel {
    uint32_t type;
    uint16_t mesh_count, first_mesh;
    uint32_t tree, frame_offset;
    uint16_t animation;
} TombModel;

typedef struct TombStaticType {
    uint32_t id;
    uint16_t mesh;
    TombBounds visible, solid;
    uint16_t flags;
} TombStaticType;

typedef struct TombTexture {
    uint16_t mode, page;
    uint16_t uv[4][2]; ///< 8.8 texels.
} TombTexture;

typedef struct TombSprite {
    uint16_t page;
    uint8_t x, y;
    uint16_t width, height;
    int16_t left, top, right, bottom;
} TombSprite;

typedef struct TombSequence {
    int32_t type;
    int16_t negated_length, first;
} TombSequence;

/// A fixed camera or a sink.
typedef struct TombSpot {
    TombVec32 position;
    int16_t room_or_strength;
    uint16_t flags_or_box;
} TombSpot;

typedef struct TombSoundSource {
    TombVec32 position;
    uint16_t sound, flags;
} TombSoundSource;

typedef struct TombBox {
    int32_t min_z, max_z, min_x, max_x;
    int16_t floor;
    uint16_t link;
} TombBox;

typedef struct TombPlacement {
    int16_t type, room;
    TombVec32 position;
    int16_t yaw, shade;
    uint16_t flags;
} TombPlacement;

typedef struct TombCinematicFrame {
    TombVec16 target, eye;
    int16_t field_of_view, roll;
} TombCinematicFrame;

typedef struct TombSoundDetail {
    uint16_t first_sample, volume, chance, flags;
} TombSoundDetail;

typedef struct TombPage {
    uint8_t texels[TOMB_PAGE_SIZE][TOMB_PAGE_SIZE];
} TombPage;

/// Its arrays live in its arena.
typedef struct TombLevelData {
    TernArena arena;
    bool early_palette; ///< The layout of .tub files.
    TOMB_SPAN(TombPage) pages;
    uint32_t number;
    TOMB_SPAN(TombRoom) rooms;
    TOMB_SPAN(uint16_t) floor_data;
    TOMB_SPAN(TombMesh) meshes;        ///< Each distinct one, in the order of the pool.
    TOMB_SPAN(uint32_t) mesh_pointers; ///< As indices into `meshes`.
    TOMB_SPAN(TombAnimation) animations;
    TOMB_SPAN(TombStateChange) changes;
    TOMB_SPAN(TombDispatch) dispatches;
    TOMB_SPAN(int16_t) commands;
    TOMB_SPAN(int32_t) trees;
    TOMB_SPAN(uint16_t) frames;
    TOMB_SPAN(TombModel) models;
    TOMB_SPAN(TombStaticType) static_types;
    TOMB_SPAN(TombTexture) textures;
    TOMB_SPAN(TombSprite) sprites;
    TOMB_SPAN(TombSequence) sequences;
    TOMB_SPAN(TombSpot) spots;
    TOMB_SPAN(TombSoundSource) sources;
    TOMB_SPAN(TombBox) boxes;
    TOMB_SPAN(uint16_t) overlaps;
    TOMB_SPAN(uint16_t) zones; ///< Six arrays of one for each box.
    TOMB_SPAN(uint16_t) animated_textures;
    TOMB_SPAN(TombPlacement) placements; ///< The file's entities.
    uint8_t light_map[32][256];
    uint8_t palette[256][3]; ///< From 0 to 63.
    TOMB_SPAN(TombCinematicFrame) cinematic;
    TOMB_SPAN(uint8_t) demo;
    int16_t sound_map[TOMB_SOUND_IDS];
    TOMB_SPAN(TombSoundDetail) sound_details;
    TOMB_SPAN(uint8_t) samples;
    TOMB_SPAN(uint32_t) sample_offsets;
} TombLevelData;

/// Reads either layout, and checks only that the file is whole. Returns null and sets tern_error(), with `name`, the
/// section and the offset, if it is not or is a later game's.
TombLevelData *tomb_level_parse(const char *name, const void *bytes, size_t size);
/// Accepts null.
void tomb_level_destroy(TombLevelData *level);
/// The level as a file. Free it with tern_free.
void *tomb_level_encode(const TombLevelData *level, size_t *size);

typedef struct TombFinding {
    bool fatal;
    const char *text; ///< Names the room, sector or index, what is wrong, and what was done about it.
} TombFinding;
typedef TOMB_SPAN(TombFinding) TombFindings;

/// The pre-flight checks. What can be tolerated is mended or dropped in place, so that afterwards every index of the
/// level is in range, every record, keyframe and command list is whole, and coordinates are far from overflowing.
/// Sound ids and effect numbers in animation commands may be any, a sound detail is sound only if the map names it, and
/// a keyframe may have fewer or more rotations than its model has meshes. The demo is not checked.
/// Placements keep their numbers: one that cannot be used gets the type -1. The findings live in the level's arena.
/// Returns false, with the first fatal one in tern_error(), if the level cannot be played.
bool tomb_level_check(const char *name, TombLevelData *level, TombFindings *findings);
/// The same for a title or a cutscene, which need have no Lara and no rooms.
bool tomb_level_check_scene(const char *name, TombLevelData *level, TombFindings *findings);

/// The distinct secret numbers in a checked level's triggers.
uint32_t tomb_level_secret_count(const TombLevelData *level);

#endif
