// The sprites of guns and ammunition.
#include "../explorer/paint.h"
#include "cast.h"

// clang-format off
static const struct {
    int type, width, height;
    TombDrawing drawing;
} LOOT[] = {
    {84, 240, 130, {.zoom = 2, TOMB_ROWS(
        " M               M  ",
        "MMMMMMMMMMMMMMMMMMMM",
        "MmmmmxxxxxxxxmmmmmmM",
        "MmMmMmmmmmmmmmmmmmmM",
        " MMMMMMMMMMMMMMMMMMM",
        "  BbbbBM M M        ",
        "  BbgbB  M M        ",
        " BbbbBMMMMM         ",
        " BbbbB              ",
        "BbbbB               ",
        "MMMMM               ")}},
    {85, 560, 112, {.zoom = 2, TOMB_ROWS(
        "              MMMMMMMMMMMMMMMMMMMMMMMMgM",
        "BBBB      BBBBGgyygMmxxxxxxxxxxxxmmmmmmM",
        "BwwwBBBBBBwwwwGggggMMMMMMMMMMMMMMMMMMMMM",
        "BwwwwwwwwwwwWBGGGGGMMBwWwWwWwWwBmmmmM   ",
        "BwwwwwwWWWBBB M M M  BWWWWWWWWWBMMMMM   ",
        "BwwwWWWBBB    M   M   BBBBBBBBB         ",
        "BWWWBBB        MMM                      ",
        "BBBB                                    ")}},
    {86, 300, 150, {.zoom = 2, TOMB_ROWS(
        "  MM                  M ",
        "   MMMMMMMMMMMMMMMMMMMMM",
        "   MmxxxxMxxxxxxxxxxxxxM",
        "  MmmMMMMMmmmmmmmmmmmmmM",
        "  MmmxxxxMMMMMMMMMMMMMMM",
        "  MmmmmmmmmM            ",
        " GccGMMMMMM             ",
        " GccG M  M              ",
        "GcccG  MM               ",
        "GcgcG                   ",
        "GccCG                   ",
        "GGGGG                   ")}},
    {87, 280, 182, {.zoom = 2, TOMB_ROWS(
        " M    MM      M     ",
        "MMMMMMMMMMMMMMMM    ",
        "MmmmmmmmkkkmmmmMMMMM",
        "MmMMMMmmmmmmmmmMmmmM",
        "MMMMMMMMMMMMBbBbMMMM",
        "     MkkM M BBBB    ",
        "     MkkM M         ",
        "     MkkMMM         ",
        "     MkkM           ",
        "     MMMM           ",
        "      mM            ",
        "      mM            ",
        "      MM            ")}},
    {89, 200, 150, {.zoom = 2, TOMB_ROWS(
        "  RRR RRR RRR   ",
        "  prR prR prR   ",
        "  prR prR prR   ",
        "  prR prR prR   ",
        "BBBBBBBBBBBBBBBB",
        "BbbbbbbbbbbbbgbB",
        "BbbbbbbbbbbbbGbB",
        "BBBBBBBBBBBBBBBB",
        "  prR prR prR   ",
        "  ygG ygG ygG   ",
        "  ygG ygG ygG   ",
        "  GGG GGG GGG   ")}},
    {90, 190, 130, {.mirrored = true, .zoom = 2, TOMB_ROWS(
        "  m  m  ",
        " ygGygGy",
        " ygGygGy",
        "JJJJJJJJ",
        "Jiiiiiii",
        "Jjjccccc",
        "JjjcGggg",
        "Jjjccccc",
        "Jjjjjjjj",
        "JJJJJJJJ")}},
    {91, 150, 180, {.mirrored = true, .zoom = 2, TOMB_ROWS(
        " gy  ",
        "MMMM ",
        "MmmM ",
        "MmkM ",
        "MmmM ",
        "TttTT",
        "TttTT",
        "MmmM ",
        "MmkM ",
        "MmmM ",
        "MmmM ",
        "MMMM ")}},
};
// clang-format on

void tomb_add_loot(TombBuilder *builder)
{
    for (size_t i = 0; i < TERN_COUNT(LOOT); i++) {
        const TombPicture picture = tomb_paint_drawing(builder, &LOOT[i].drawing).picture;
        tomb_build_sequence(builder, LOOT[i].type, tomb_build_sprite(builder, picture, LOOT[i].width, LOOT[i].height),
                            1);
    }
}
