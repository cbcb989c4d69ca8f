// The rings, the passport and the statistics.
#ifndef TOMB_MENU_H
#define TOMB_MENU_H

#include "../flow/flow.h"
#include "needle.h"
#include "ring.h"

extern const TernFeature tomb_menu_feature;

/// Why the rings are open, which decides what they hold.
typedef enum TombOccasion {
    TOMB_PAUSE,
    TOMB_TITLE_SCREEN,
    TOMB_DEATH,    ///< They hold only the passport, which opens by itself.
    TOMB_BREATHER, ///< Likewise, at the statistics.
} TombOccasion;

typedef enum TombPassportPage {
    TOMB_PAGE_LOAD,
    TOMB_PAGE_PLAY, ///< A new game at the title, starting over after a death, and otherwise saving.
    TOMB_PAGE_LEAVE,
    TOMB_PASSPORT_PAGES,
} TombPassportPage;

/// What the passport is asking or telling, over its page.
typedef enum TombQuestion {
    TOMB_NO_QUESTION,
    TOMB_QUESTION_OVERWRITE,
    TOMB_QUESTION_RESTART,
    TOMB_QUESTION_TITLE,
    TOMB_QUESTION_QUIT,
    TOMB_QUESTION_FAILED,
} TombQuestion;

enum {
    TOMB_SLOTS = 9, ///< With the quick-save, which is number 0.
    TOMB_MOURNING_TICKS = 60,
};

typedef struct TombSlotCard {
    bool exists, readable;
    TombSlotInfo info;
} TombSlotCard;

typedef struct TombPassport {
    int page;
    float leaf;                     ///< The page that the model shows, which follows `page`.
    TombSlotCard slots[TOMB_SLOTS]; ///< As they were when it opened.
    TombQuestion question;
    int slot; ///< That the question is about.
} TombPassport;

typedef struct TombMenuState {
    TombRings rings;
    TombOccasion occasion;
    TombPassport passport;
    TombNeedle needle;
    uint32_t served; ///< TernSlotStatus.count, as it was last seen.
    float reach;     ///< Seconds left in which a keyhole's asking is the player's own doing.
    float wheel;     ///< Notches that have not turned the ring yet.
    uint64_t asked;  ///< The tick that must have run before the sequence's phase is believed again.
    bool pausing;    ///< It is the menus that have paused the game.
} TombMenuState;

TERN_RESOURCE(TombMenu, presentation, opaque(TombMenuState *, state));

#endif
