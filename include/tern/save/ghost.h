/// Ghosts: recorded poses, shown as see-through figures that cannot touch the simulation. Any thread may call these.
/// A ghost is presentation: keep its pointer in a presentation resource, and let nothing in a tick depend on it.
#ifndef TERN_SAVE_GHOST_H
#define TERN_SAVE_GHOST_H

#include <tern/io/files.h>
#include <tern/scene/model.h>

typedef struct TernGhost TernGhost;

typedef struct TernGhostDesc {
    TernEntity relative_to; ///< Poses are recorded in its space. Default the world's.
    float keep_seconds;     ///< It may forget what is older. Default all is kept.
} TernGhostDesc;

/// An empty ghost. `desc` may be null.
TERN_API TernGhost *tern_ghost_create(const TernGhostDesc *desc);
/// Accepts null. If it is being shown, its figures go in the next frame.
TERN_API void tern_ghost_destroy(TernGhost *ghost);

/// Adds this tick's pose of each entity: its place, its TernModel and, with a TernPose, its joints and morphs. Entity
/// i is figure i, which is absent while the entity is dead or hidden. Ticks may be skipped, and after a rewind the
/// later ones are dropped. A system declares `read_world` for it. Returns false and sets tern_error() past a limit.
TERN_API bool tern_ghost_record(TernGhost *ghost, const TernWorld *world, const TernEntity *entities, size_t count);

/// A figure that is no entity.
typedef struct TernGhostPart {
    TernAsset model;     ///< Zero is absent.
    TernTransform place; ///< In the space that the ghost will be shown in.
} TernGhostPart;

/// As tern_ghost_record, for a game that works out its figures' places itself. Part i is figure i.
TERN_API bool tern_ghost_record_parts(TernGhost *ghost, const TernWorld *world, const TernGhostPart *parts,
                                      size_t count);
/// The figures jump to the next recorded pose instead of gliding there.
TERN_API void tern_ghost_cut(TernGhost *ghost);
/// Seconds from its first pose to its last.
TERN_API double tern_ghost_length(const TernGhost *ghost);

typedef struct TernGhostInfo {
    const char *name;   ///< Whose run it is.
    const char *course; ///< Where it was made, for the game to check.
    double seconds;     ///< The run's time. Default the ghost's length.
} TernGhostInfo;

/// The strings may be null. They are copied, cut to 255 bytes, with a space for each control character.
TERN_API void tern_ghost_set_info(TernGhost *ghost, const TernGhostInfo *info);
/// Its strings are never null, and last as long as the ghost.
TERN_API TernGhostInfo tern_ghost_info(const TernGhost *ghost);

// Files.

/// One zip file in memory; free it with tern_free. Returns null and sets tern_error() if nothing was recorded.
TERN_API void *tern_ghost_encode(const TernGhost *ghost, size_t *size);
/// tern_ghost_encode, then tern_file_save.
TERN_API bool tern_ghost_save(const TernGhost *ghost, const char *path);
/// Returns null and sets tern_error(), with the file, the place and the cause, if it is bad or past a limit.
TERN_API TernGhost *tern_ghost_load(const TernFiles *files, const char *path);

// Another player, as it happens.

/// Writes the latest pose as a packet that depends on no other, and returns its size. Returns 0 and sets tern_error()
/// if there is no pose or too little room.
TERN_API size_t tern_ghost_pack(const TernGhost *ghost, void *packet, size_t room);
/// Adds the pose in a packet from one sender's ghost. Packets may be lost; late and repeated ones are passed over.
/// Returns false and sets tern_error() if it is malformed or past a limit.
TERN_API bool tern_ghost_feed(TernGhost *ghost, const void *packet, size_t size);

// Showing.

typedef struct TernGhostShowOptions {
    uint64_t first_tick; ///< The tick that shows its first pose. Default 1. Before and after, it stands still.
    TernColor8 tint;     ///< Multiplies the recorded tint. Default a pale blue, half see-through.
    TernAsset model;     ///< Replaces every figure's own, whose nodes it should have.
    TernEntity parent;   ///< Shows the poses in its space.
    bool loop;
    bool live;   ///< Follows the latest pose in real time, and not the ticks: for tern_ghost_feed.
    float delay; ///< Seconds that a live ghost stays behind, to ride out late packets. Default 0.1.
} TernGhostShowOptions;

/// Shows the ghost from the next frame on, or changes how it is shown. `show` may be null. Any system with a TernWorld
/// may call these two, with nothing further to declare. Without the feature they do nothing.
TERN_API void tern_ghost_show(const TernWorld *world, TernGhost *ghost, const TernGhostShowOptions *show);
TERN_API void tern_ghost_hide(const TernWorld *world, const TernGhost *ghost);

/// On the presentation entity that shows a figure, for a name label or a trail.
TERN_COMPONENT(TernGhostFigure, presentation, opaque(const TernGhost *, ghost), (uint32_t, index));

/// The presentation feature "ghosts", which tern::tern adds. Its stage "Ghosts" follows TERN_FRAME_UPDATE.
TERN_API const TernFeature *tern_ghost_feature(void);

#endif
