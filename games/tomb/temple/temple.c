#include "temple.h"

#include "../build/builder.h"

void *tomb_temple(size_t *size)
{
    TombBuilder *builder = tomb_builder_create();
    const int hall = tomb_build_room(builder, &(TombRoomDesc){.x = 4,
                                                              .z = 4,
                                                              .darkness = 0.5f,
                                                              .detail = 2,
                                                              .map = "..2237\n"
                                                                     "......\n"
                                                                     ".#..#.\n"
                                                                     "......\n"
                                                                     "......\n"});
    tomb_build_light(builder, hall, tomb_sector_point(6, 5, 8), 1, 6000);
    tomb_build_entity(builder, 0, hall, tomb_floor_point(builder, hall, 6, 5), 0, 0);
    return tomb_builder_encode(builder, size);
}
