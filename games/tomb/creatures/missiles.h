// What flies from a creature: shards, fireballs, and its own parts as it bursts.
#ifndef TOMB_MISSILES_H
#define TOMB_MISSILES_H

#include "../things/kind.h"

extern const TombKind tomb_missile_kind, tomb_body_part_kind;

/// Shards or fireballs toward her. The first is aimed, and the rest stray to its sides.
void tomb_launch(Tomb *tomb, int32_t type, int32_t count, int32_t room, TombLength3 from);
/// Throws out each of its shown meshes, for as long as there are spare items. Each does `damage` if it meets her. The
/// item itself stays as it is.
void tomb_burst(Tomb *tomb, const TombItem *item, TombHealth damage);

#endif
