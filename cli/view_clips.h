// The viewer's choice of a model's clips.
#ifndef TERN_CLI_VIEW_CLIPS_H
#define TERN_CLI_VIEW_CLIPS_H

#include <tern/tern.h>

// What the flags say. Either may be null.
typedef struct ClipFlags {
    const char *clip, *time;
} ClipFlags;

typedef struct ClipChoice {
    int32_t clip; // -1 for the rest pose.
    float time;
    bool paused;
} ClipChoice;

ClipFlags view_clip_flags(TernApp *app);
// Returns false and sets tern_error() if the flags do not suit the model.
bool view_choose_clip(const TernModelData *model, const char *path, ClipFlags flags, ClipChoice *choice);
// What the model fills while it plays the clip.
TernBounds view_clip_bounds(const TernModelData *model, ClipChoice choice);
// Plays the clip on the entity, and lets the keys choose another.
void view_play_clips(TernApp *app, TernEntity entity, ClipChoice choice);

#endif
