// A game's sequence, from its start-up films to its end. It is simulation, and all that moves it is in the input
// record.
//
// Menus draw the title, the statistics and the end. Films, cutscenes, music and their notices are show/'s.
#ifndef TOMB_FLOW_H
#define TOMB_FLOW_H

#include "description.h"

/// tomb_read finds a level in a level and in a cutscene, where Lara's item is gone. At the statistics and the end it
/// finds the one just played, which stands still, unless a film came between. At the title it finds the backdrop, if
/// the game has one, which is like a cutscene.
TERN_ENUM(TombPhase, TOMB_IN_LEVEL, TOMB_IN_FILM, TOMB_IN_CUTSCENE, TOMB_AT_TITLE, TOMB_AT_STATISTICS, TOMB_AT_END);

TERN_ENUM(TombPart, TOMB_PART_STORY, TOMB_PART_OPENING, TOMB_PART_HOME);

TERN_STRUCT(TombTally, (TombTicks, time), (int32_t, secrets), (int32_t, secret_total), (int32_t, kills),
            (int32_t, pickups));

/// The last track that was started on a channel, or 0, and the tick at which it was.
TERN_STRUCT(TombCue, (int32_t, track), (uint64_t, tick));

/// Always there once tomb_game_add has been called.
TERN_RESOURCE(TombFlow, (TombPhase, phase), (TombPart, part), (int32_t, step), //
              (TombTicks, time),                                               ///< In this phase.
              (char, title, TOMB_TEXT_ROOM), ///< Of the level in play, or else of the last that was.
              (TombTally, tally),            ///< Likewise.
              (TombTally, total),            ///< Of the levels finished since the game was begun.
              (uint32_t, turn),              ///< Counts the phases entered, from 1.
              (TombCue, cues, TOMB_CHANNELS),
              // The rest is the sequence's own.
              (int32_t, played),    ///< The step of that level,
              (TombTally, earlier), ///< and the total before it.
              (TombInventory, kit), ///< What she takes to the next.
              (bool, untold),       ///< A level has been finished since the last statistics.
              (bool, failed),       ///< One could not be played.
              (int32_t, heard));    ///< TombState.track as it was in the last tick.

/// Each is also an action, for scripts: "new_game", "go_home", "go_on", "skip", "skip_level", "restart" and "to_title".
TERN_ENUM(TombAsk,
          TOMB_ASK_NEW_GAME,   ///< From anywhere.
          TOMB_ASK_HOME,       ///< Lara's home, if the game has one.
          TOMB_ASK_GO_ON,      ///< From the statistics to the next step, and from the end to the title.
          TOMB_ASK_SKIP,       ///< A film or a cutscene.
          TOMB_ASK_SKIP_LEVEL, ///< As if she had reached its exit.
          TOMB_ASK_RESTART,    ///< The level, with what she brought to it.
          TOMB_ASK_TITLE);     ///< A lone level begins again instead.

/// What menus send, from a frame. It acts in the next tick, so the game must not stay paused.
TERN_EVENT(TombFlowRequest, (TombAsk, ask),
           (int32_t, level),  ///< For a new game: the level to begin at, from 1. With 0, the films before it play too.
           (uint32_t, turn)); ///< Unless 0, it is ignored once TombFlow.turn is another.

/// She has reached a level's exit.
TERN_EVENT(TombFinished, presentation, (char, title, TOMB_TEXT_ROOM), (TombTally, tally));

/// The step that is being played. Null at the title and the end.
const TombStep *tomb_flow_step(const TernWorld *world);
/// The story's levels, from 1. Null past the last.
const TombStep *tomb_flow_level(const TernWorld *world, int32_t number);
bool tomb_flow_has_home(const TernWorld *world);
/// The level that holds the title's models, or null if the game has none that can be read. It may read the file, so the
/// system declares `write_world`. Valid until the next tick or load; tell levels apart by `hash`.
const TombLevel *tomb_flow_title_level(TernWorld *world);

// Each game has slots of its own, for tern_save_slot and tern_load_slot. Number 0 is the quick-save.

typedef struct TombSlotName {
    char text[96];
} TombSlotName;

typedef struct TombSlotInfo {
    char title[TOMB_TEXT_ROOM]; ///< Of the level, or of the game before the first.
    TombPhase phase;
    TombTally tally;
    int64_t modified_ns; ///< Since 1970.
} TombSlotInfo;

TombSlotName tomb_slot_name(const TernWorld *world, int number);
/// False if it is empty or unreadable. It reads the file, so ask when a page opens and after a save, not in each frame.
bool tomb_slot_describe(const TernWorld *world, int number, TombSlotInfo *info);

#endif
