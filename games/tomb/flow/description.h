// What a game's script says. docs/tomb-games.md tells how to write one:
//
//   return {
//       title = "A Game", authors = { "Someone" },
//       opening = { { film = "FMV/LOGO.RPL" } },
//       menu = { file = "DATA/TITLE.PHD", track = 2 },
//       story = {
//           { level = "DATA/ONE.PHD", title = "The First", track = 57 },
//           { cutscene = "DATA/CUT1.PHD", track = 23, yaw = 16384 },
//           { statistics = true },
//       },
//   }
//
// Only `story` is required, and of a level only its file. Tracks and creatures default to the original game's.
#ifndef TOMB_DESCRIPTION_H
#define TOMB_DESCRIPTION_H

#include "../arms/inventory.h"

enum {
    TOMB_TEXT_ROOM = 256, ///< Of a title or a file's name, with its final zero.
    TOMB_MOST_GIFTS = 16,
    TOMB_MOST_ROWS = 256, ///< Of each of a script's lists.
    TOMB_MOST_STEPS = TOMB_MOST_ROWS,
    TOMB_LAST_TRACK = 999,
    TOMB_UNPLACED = INT32_MIN,
};

/// It is one of: a film, a level, a cutscene, statistics. Files are named from the game's folder.
#define TERN_DEFAULTS_TombStep (.secrets = TOMB_NONE, .x = {TOMB_UNPLACED}, .z = {TOMB_UNPLACED})
TERN_STRUCT(TombStep, (char, film, TOMB_TEXT_ROOM), (char, level, TOMB_TEXT_ROOM), (char, cutscene, TOMB_TEXT_ROOM),
            (bool, statistics), (bool, optional), ///< Nobody is told if its file is missing.
            (int32_t, track),                     ///< A level's ambience, or a cutscene's sound.
            // A level's.
            (char, title, TOMB_TEXT_ROOM),                            //
            (int32_t, secrets),                                       ///< TOMB_NONE for as many as its triggers name.
            (int32_t, gives, TOMB_MOST_GIFTS),                        ///< Types of pickups, up to the first 0.
            (bool, takes_guns), (bool, takes_scions), (bool, outfit), ///< She wears type 5's meshes, but for her head.
            // A cutscene's.
            (TombLength, x), (TombLength, z), ///< Of the origin, which is otherwise the first actor's place.
            (TombAngle, yaw), (bool, flipped), (bool, holsters)); ///< The first actor's thighs are type 1's.

TERN_ENUM(TombChannel, TOMB_CHANNEL_MUSIC, TOMB_CHANNEL_AMBIENCE, TOMB_CHANNEL_SPEECH, TOMB_CHANNEL_SIGNAL);

enum {
    TOMB_CHANNELS = 4
};

#define TERN_DEFAULTS_TombTrack (.volume = 1, .fade_out = 0.5f, .sound = TOMB_NONE)
TERN_STRUCT(TombTrack, (int32_t, id), (int32_t, last),             ///< Of a run of ids, along which `sound` counts on.
            (TombChannel, channel), (bool, loop), (float, volume), //
            (float, fade_in), (float, fade_out),                   ///< Seconds.
            (int32_t, sound),              ///< The level's sound that plays if there is no file, or TOMB_NONE.
            (char, file, TOMB_TEXT_ROOM)); ///< Default: the one in MUSIC whose name ends in the id.

TERN_STRUCT(TombAuthor, (char, name, TOMB_TEXT_ROOM));

/// What the title shows and plays.
TERN_STRUCT(TombTitlePage, (char, file, TOMB_TEXT_ROOM), (int32_t, track),
            (bool, backdrop)); ///< Its cinematic frames loop behind the menu.

/// The game that is being played. It is part of the simulation, so a save holds it whole. A lone level is a game of
/// that level and its statistics.
TERN_RESOURCE(TombGame, (char, title, TOMB_TEXT_ROOM), list(TombAuthor, authors),
              (TernAsset, folder),                               ///< Its absolute path. Zero for our own game.
              (bool, lone),                                      ///< It has no title page.
              (TombTitlePage, menu), list(int32_t, starts_with), ///< Types of pickups.
              list(TombStep, opening), list(TombStep, home), list(TombStep, story), list(TombTrack, tracks));

#endif
