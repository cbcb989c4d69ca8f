#include "breeds.h"

#include "../world/points.h"

enum {
    MOST_HEALTH = 32767,
    MOST_NOSE = 8192,
    MOST_RADIUS = 511, // It must fit a passage one sector wide.
};

TombBreed tomb_breed(const Tomb *tomb, int32_t type)
{
    TombBreed breed = {.type = type};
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
