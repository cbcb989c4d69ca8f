// Our own game, as named files in memory. Each is made when it is asked for, with the same bytes on every machine.
//
// It is "The Flight of the Tern". In the order of play:
//
// | file            | what                                | track                        |
// |-----------------|-------------------------------------|------------------------------|
// | DATA/TITLE.PHD  | the menus' models, and a backdrop   | 2                            |
// | FMV/DAWN.RPL    | the film before the first level     |                              |
// | DATA/TEMPLE.PHD | "The Temple of the Tern", 1 secret  | 57, looping                  |
// | DATA/CUT1.PHD   | a cutscene with actors 77 and 78    | 23                           |
// | DATA/ROOST.PHD  | "The Winter Roost", 1 secret        | 59, looping                  |
//
// The cutscene's origin is actor 77's place, and its yaw is 0. Neither it nor the title has a Lara. The title has
// cinematic frames too, which loop, from the origin 0, 0, 0 in room 0 with a yaw of 0. The levels' triggers play the
// cue 3. A track is MUSIC/NN.WAV, by its id in two digits; on a disc, 2, 57, 59 and 23 are tracks 2, 3, 5 and 8.
#ifndef TOMB_TEMPLE_H
#define TOMB_TEMPLE_H

#include <stddef.h>

/// Saves know our levels by this and not by their bytes, so that they outlast a change of pictures, sounds or scenery.
/// They hold the numbers of rooms, entities and animations: to add or renumber any takes a migration.
enum {
    TOMB_TEMPLE_EDITION = 1
};

/// The name of each file in turn, and then null.
const char *tomb_own_file_name(size_t index);
/// Makes a file, from any thread. `name` may have any letter case. Free it with tern_free. Returns null and sets
/// tern_error() if the game has none of that name.
void *tomb_own_file(const char *name, size_t *size);
/// DATA/TEMPLE.PHD.
void *tomb_temple(size_t *size);

/// `tern tomb build`. `argv[0]` is the command's name. Returns the exit status.
int tomb_build_command(int argc, char **argv);

#endif
