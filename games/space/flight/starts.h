// Where the scenarios begin.
#ifndef SPACE_STARTS_H
#define SPACE_STARTS_H

#include <tern/app.h>

/// The pad's deck: a slab of this width, centred on the launch site, whose top is so high above the ground.
#define SPACE_PAD_WIDTH 24.0f
#define SPACE_PAD_HEIGHT 2.0f

/// "pad": the deck's collider. Each of the rest spawns craft: the chosen design on the pad; a Moon rocket in a low
/// orbit or a high one; a lander over the Moon; and ten small rockets thrown up at 0, 50 ... 450 m/s.
extern const TernFeature space_pad_feature, space_on_pad_feature, space_in_orbit_feature, space_in_high_orbit_feature,
    space_over_moon_feature, space_fleet_feature;

#endif
