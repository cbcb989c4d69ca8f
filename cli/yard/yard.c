// Puts the parts together.
#include "yard.h"

#include <string.h>

static const TernFeature *const parts[] = {&yard_floor_feature,    &yard_platforms_feature, &yard_crates_feature,
                                           &yard_droppers_feature, &yard_thrower_feature,   &yard_bounds_feature,
                                           &yard_character_feature};
#define PART_NAMES "floor, platforms, crates, droppers, thrower, bounds, character"

static bool mark_left_out(const char *names, bool *left_out)
{
    while (*(names += strspn(names, ", "))) {
        const size_t length = strcspn(names, ", ");
        size_t i = 0;
        while (i < TERN_COUNT(parts) && (strncmp(parts[i]->name, names, length) != 0 || parts[i]->name[length])) {
            i++;
        }
        if (i == TERN_COUNT(parts)) {
            return tern_set_error("--without: there is no part \"%.*s\"; choose from " PART_NAMES, (int)length, names);
        }
        left_out[i] = true;
        names += length;
    }
    return true;
}

static bool setup(TernApp *app, const void *argument)
{
    const char *without = tern_app_flag(app, "--without", "PART,...", "leave out any of: " PART_NAMES);
    without = argument ? argument : without;
    bool left_out[TERN_COUNT(parts)] = {false};
    bool fine = !without || mark_left_out(without, left_out);
    for (size_t i = 0; i < TERN_COUNT(parts) && fine; i++) {
        fine = left_out[i] || tern_app_add_feature(app, parts[i], NULL);
    }
    return fine;
}

const TernFeature yard_feature = {.name = "yard", .setup = setup, .needs = {"physics"}};
