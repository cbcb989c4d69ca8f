// What is shown over the picture while she plays.
#ifndef TOMB_VIEW_HUD_H
#define TOMB_VIEW_HUD_H

#include <tern/app.h>

#define TOMB_PICKUP_SECONDS 3.0f

enum {
    TOMB_SHOWN_PICKUPS = 4 ///< At a time. The oldest makes way.
};

TERN_STRUCT(TombShownPickup, (int32_t, type), (float, age), (float, place)); ///< From the right, as it slides there.

/// What the last frame showed. Each alpha is 0 while that part is hidden.
TERN_RESOURCE(TombGauges, presentation, (float, health), (float, air), ///< From 0 to 1.
              (float, trail),                            ///< Follows `health` down, to show what a blow took.
              (float, health_alpha), (float, air_alpha), //
              (int32_t, ammo),                           ///< Of the gun in her hands. Negative if none is shown.
              (TombShownPickup, pickups, TOMB_SHOWN_PICKUPS), opaque(int32_t, pickup_count),
              (float, hurt),  ///< Seconds for which the health bar stays.
              (float, played) ///< Seconds, for the keys that are named at first.
);

/// What changed in her and the level since the last frame. After a load or in a new level, nothing has.
TERN_RESOURCE(TombNews, presentation, (int32_t, harm), ///< Health lost. Negative if she was healed.
              (uint64_t, level), (int32_t, time), (int32_t, health), (uint16_t, secrets), (uint32_t, slots));

/// In TERN_FRAME_UPDATE, the label of the system that writes TombNews.
#define TOMB_GATHER_NEWS "tomb_gather_news"

#endif
