#include "breeds.h"

#include "../world/points.h"

enum {
    MOST_HEALTH = 32767,
    MOST_NOSE = 8192,
    MOST_RADIUS = 511, // It must fit a passage one sector wide.
};

static const TombBreed defaults[] = {
    {7, {6}, TOMB_WARY, 8192, {375}, {341}},      // Wolf.
    {8, {20}, TOMB_BOLD, 16384, {500}, {341}},    // Bear.
    {9, {1}, TOMB_WARY, 1024, {0}, {102}},        // Bat.
    {10, {20}, TOMB_BOLD, 8192, {600}, {341}},    // Crocodile on land,
    {11, {20}, TOMB_BOLD, 1024, {600}, {341}},    // and in water.
    {12, {30}, TOMB_BOLD, 32767, {400}, {341}},   // Lion.
    {13, {25}, TOMB_BOLD, 8192, {400}, {341}},    // Lioness.
    {14, {45}, TOMB_BOLD, 8192, {400}, {341}},    // Panther.
    {15, {22}, TOMB_WARY, 32767, {250}, {341}},   // Gorilla.
    {16, {5}, TOMB_WARY, 8192, {200}, {204}},     // Rat on land,
    {17, {5}, TOMB_BOLD, 8192, {200}, {204}},     // and in water.
    {18, {100}, TOMB_BOLD, 32767, {2000}, {341}}, // T. rex.
    {19, {20}, TOMB_BOLD, 16384, {400}, {341}},   // Raptor.
    {20, {50}, TOMB_WARY, 32767, {150}, {341}},   // Mutants: winged,
    {21, {50}, TOMB_WARY, 8192, {150}, {341}},    // shooting
    {22, {50}, TOMB_WARY, 32767, {150}, {341}},   // and clawing.
    {23, {120}, TOMB_BOLD, 32767, {400}, {341}},  // Centaur.
    {24, {18}, TOMB_WARY, 0, {0}, {341}},         // Standing mummy.
    {27, {50}, TOMB_WARY, 32767, {0}, {102}},     // Larson.
    {28, {70}, TOMB_WARY, 32767, {0}, {102}},     // Pierre.
    {30, {125}, TOMB_WARY, 32767, {0}, {204}},    // Skater.
    {31, {150}, TOMB_WARY, 32767, {0}, {102}},    // Cowboy.
    {32, {200}, TOMB_BOLD, 32767, {0}, {102}},    // Shotgun man.
    {33, {400}, TOMB_BOLD, 32767, {0}, {204}},    // Natla.
    {34, {500}, TOMB_BOLD, 32767, {0}, {341}},    // Giant mutant.
};

TombBreed tomb_breed_default(int32_t type)
{
    for (size_t i = 0; i < TERN_COUNT(defaults); i++) {
        if (defaults[i].type == type) {
            return defaults[i];
        }
    }
    return (TombBreed){0};
}

TombBreed tomb_breed(const Tomb *tomb, int32_t type)
{
    TombBreed breed = tomb_breed_default(type);
    const TombBreeds *given = tern_resource(tomb->world, TombBreeds);
    for (size_t i = 0; given && i < tern_list_count(&given->breeds); i++) {
        const TombBreed *row = &tern_list_items(tomb->world, &given->breeds)[i];
        breed = row->type == type ? *row : breed;
    }
    breed.health.value = tomb_within(breed.health.value, 1, MOST_HEALTH);
    breed.nose.value = tomb_within(breed.nose.value, 0, MOST_NOSE);
    breed.radius.value = tomb_within(breed.radius.value, 0, MOST_RADIUS);
    return breed;
}
