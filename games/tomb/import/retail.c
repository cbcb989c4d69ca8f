#include "retail.h"

#include <string.h>

#define ORIGINAL_LEVELS                                                                                             \
    "LEVEL1 LEVEL2 LEVEL3A LEVEL3B LEVEL4 LEVEL5 LEVEL6 LEVEL7A LEVEL7B LEVEL8A LEVEL8B LEVEL8C LEVEL10A LEVEL10B " \
    "LEVEL10C"
#define EXPANSION_LEVELS "EGYPT CAT END END2"
#define TRACKS(first, last) ((UINT64_C(2) << (last)) - (UINT64_C(1) << (first)))

// Tracks 13 and 26 to 56 are also among the levels' own sounds.
static const TombKnownGame GAMES[] = {
    {TOMB_IMPORT_ORIGINAL, "original", "Tomb Raider", "Caves", ORIGINAL_LEVELS, "TITLE GYM CUT1 CUT2 CUT3 CUT4",
     "CORE CAFE MANSION SNOW LIFT VISION CANYON PYRAMID PRISON END", "ESCAPE",
     TRACKS(2, 12) | TRACKS(14, 25) | TRACKS(57, 60)},
    {TOMB_IMPORT_EXPANSION, "expansion", "Tomb Raider: Unfinished Business", "Return to Egypt", EXPANSION_LEVELS,
     "TITLE", "", "CORE ESCAPE", TRACKS(2, 12) | TRACKS(14, 21) | TRACKS(59, 60)},
    {TOMB_IMPORT_OWN, "tern", "The Flight of the Tern", "The Temple of the Tern", "TEMPLE ROOST", "TITLE CUT1", "DAWN",
     "", TRACKS(2, 3) | TRACKS(23, 23) | TRACKS(57, 57) | TRACKS(59, 59)},
};

const TombKnownGame *tomb_known_game(size_t index)
{
    return index < TERN_COUNT(GAMES) ? &GAMES[index] : NULL;
}

int32_t tomb_retail_place(const char *stem)
{
    int32_t place = 0;
    for (const char *at = ORIGINAL_LEVELS " " EXPANSION_LEVELS " "; *at; place++) {
        const size_t length = strcspn(at, " ");
        if (length == strlen(stem) && memcmp(at, stem, length) == 0) {
            return place;
        }
        at += length + 1;
    }
    return -1;
}

int32_t tomb_retail_ambience(int32_t place)
{
    static const uint8_t TRACK[] = {57, 57, 57, 57, 59, 59, 59, 58, 58, 59, 59, 59, 58, 60, 60, 59, 59, 60, 60};
    return place >= 0 && place < (int32_t)TERN_COUNT(TRACK) ? TRACK[place] : 0;
}

const uint8_t *tomb_disc_track_ids(uint32_t track)
{
    static const uint8_t IDS[][3] = {{0}, {0}, {2}, {57, 5}, {58}, {59}, {60}, {22}, {23}, {24}, {25}};
    return IDS[track < TERN_COUNT(IDS) ? track : 0];
}

uint32_t tomb_croft_track_id(uint32_t number)
{
    static const uint8_t RUNS[][3] = {{11, 12, 3}, {13, 19, 6}, {20, 27, 14}, {29, 59, 26}, {60, 60, 13}};
    for (size_t i = 0; i < TERN_COUNT(RUNS); i++) {
        if (number >= RUNS[i][0] && number <= RUNS[i][1]) {
            return RUNS[i][2] + number - RUNS[i][0];
        }
    }
    return 0;
}
