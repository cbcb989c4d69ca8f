// What the parts of the view share.
#ifndef TOMB_STAGE_H
#define TOMB_STAGE_H

#include "../show/notices.h"
#include "portals.h"
#include "pose.h"
#include "textures.h"
#include "view.h"

#include <tern/tern.h>

/// Labels in TERN_FRAME_UPDATE, in this order.
#define TOMB_SET_STAGE "tomb_set_stage"
#define TOMB_AIM_EYE "tomb_aim_eye"
#define TOMB_PLACE_FIGURES "tomb_place_figures"

/// What the shader is fed for the entity's model.
TERN_COMPONENT(TombCoat, presentation, (TernVec4, window), (TernVec4, lighting), (bool, water), (bool, shadowed));

/// How an item is drawn.
typedef struct TombFigure {
    TernEntity root; ///< At the item, and the parent of its meshes.
    int32_t type;
    TombStance before; ///< As the last tick began.
} TombFigure;

/// All that is made from a level, and made again for another.
typedef struct TombSet {
    uint64_t level; ///< Its hash; 0 if there is none.
    TombTextures textures;
    TERN_ARRAY(TernAsset) assets; ///< All that it has made.
    TernMap meshes;               ///< Assets by the number of their mesh or, above 2^32, their sprite.
    TERN_ARRAY(TernEntity) rooms; ///< By the file's number.
    TERN_ARRAY(TombFigure) figures;
    TERN_ARRAY(TernTransform) pose;
    uint64_t before_tick; ///< The tick that began with these three, and with the figures' `before`.
    TombTicks before_time;
    TombLength3 before_eye, before_target;
    TombSeen seen;
    TernTexture atlas, table;
    uint64_t uploaded; ///< The level that those two are for.
    uint32_t uploaded_step;
    int anisotropy;
} TombSet;

TERN_RESOURCE(TombStage, presentation, opaque(TombSet *, set), //
              opaque(TernEntity, root),                        ///< Above all that is drawn.
              opaque(TernEntity, camera), opaque(TernEntity, listener), (TernEntity, sun), (TernAsset, shader),
              // As this frame is drawn.
              (TernVec3, eye), (TernQuat, rotation), (int32_t, room), ///< TOMB_NONE if the eye is outside the rooms.
              (bool, under_water), (float, progress),                 ///< As TernDrawn's, or 1 after a jump in time.
              (bool, photo), (bool, menu));                           ///< That camera is in use; the rings are open.

/// What the eye sees in this frame, after TOMB_AIM_EYE.
TernCameraView tomb_stage_view(const TernWorld *world);

/// Whether this frame is drawn, or is the one for a screenshot.
bool tomb_is_watched(const TernWorld *world);

// Each adds its systems.
bool tomb_paint_setup(TernApp *app, TernAsset *shader);
bool tomb_eye_setup(TernApp *app);
bool tomb_figures_setup(TernApp *app);
bool tomb_sounds_setup(TernApp *app);
bool tomb_sprays_setup(TernApp *app);
bool tomb_hud_setup(TernApp *app);
bool tomb_photos_setup(TernApp *app);
bool tomb_rumble_setup(TernApp *app);
bool tomb_stand_ins_setup(TernApp *app);
bool tomb_look_setup(TernApp *app);
void tomb_bind_defaults(TernApp *app);

/// Puts the photo camera's controls over the game's, or takes them away.
void tomb_set_photo(TernWorld *world, bool on);
/// Keeps TombStyle for the next run.
void tomb_look_save(const TernWorld *world);

#endif
