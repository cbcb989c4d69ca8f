// What the pre-flight checks share.
#ifndef TOMB_INSPECTION_H
#define TOMB_INSPECTION_H

#include "level.h"

typedef struct Inspection {
    TombLevelData *level;
    TERN_ARRAY(TombFinding) findings;
    size_t unlisted;
    int64_t work; ///< What is left for following lists that records may share, so that no file makes it slow.
} Inspection;

/// Both return false.
bool tomb_inspection_warn(Inspection *inspection, const char *format, ...) TERN_PRINTF(2, 3);
bool tomb_inspection_fail(Inspection *inspection, const char *format, ...) TERN_PRINTF(2, 3);

/// Returns false once the work is used up, which is fatal.
bool tomb_inspection_spend(Inspection *inspection, uint64_t work);

/// Holds a number within TOMB_FARTHEST. Returns whether it was.
bool tomb_hold_near(int32_t *coordinate);
bool tomb_hold_point_near(TombVec32 *point);

/// Whether `count` items from `first` are all in a list of `total`.
TERN_INLINE bool tomb_range_fits(int64_t first, int64_t count, uint32_t total)
{
    return first >= 0 && count >= 0 && first + count <= total;
}

bool tomb_room_covers(const TombRoom *room, int32_t x, int32_t z);

/// Drops the faces that name a missing vertex or texture. `owner` and `index` say whose they are.
void tomb_inspect_faces(Inspection *inspection, const char *owner, uint32_t index, TombFaces *faces, int corners,
                        uint32_t vertex_count, bool colored);

/// Appends zeroed items to a span of the level.
#define TOMB_LENGTHEN(level, span, extra) \
    ((span).items = tomb_lengthen(level, (span).items, &(span).count, extra, sizeof *(span).items))
void *tomb_lengthen(TombLevelData *level, const void *items, uint32_t *count, size_t extra, size_t item_size);

/// Keeps the items of a span for which `keep(inspection, item, index, context)` holds.
#define TOMB_SIFT(inspection, span, keep, context) \
    tomb_sift(inspection, (span).items, &(span).count, sizeof *(span).items, keep, context)
typedef bool TombSieve(Inspection *inspection, void *item, uint32_t index, const void *context);
void tomb_sift(Inspection *inspection, void *items, uint32_t *count, size_t item_size, TombSieve *keep,
               const void *context);

// In their order.

void tomb_inspect_art(Inspection *inspection);
void tomb_inspect_models(Inspection *inspection);
void tomb_inspect_rooms(Inspection *inspection);
void tomb_inspect_floor_data(Inspection *inspection);

#endif
