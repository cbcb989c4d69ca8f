// What the tests of planets share.
#ifndef SPACE_TESTS_PLANET_H
#define SPACE_TESTS_PLANET_H

#include "space/universe/universe.h"
#include "support/test.h"

#define assert_ok(call) ((call) ? (void)0 : (print_error("%s\n", tern_error()), _fail(__FILE__, __LINE__)))

SpaceShape shape_of(uint32_t body, uint64_t seed);
TernDVec3 random_direction(TernRandom *random);

// Triangles whose corners are the same vertex only if every byte is.
typedef struct Surface {
    TernMap vertices, edges;
    size_t faces;
} Surface;

void surface_add(Surface *surface, const void *vertices, size_t size, size_t count, const uint32_t *indices,
                 size_t index_count);
// Every edge has two faces, which run along it in opposite ways, and V - E + F = 2. Empties it.
void expect_closed(Surface *surface);

int run_shape_tests(void);
int run_skeleton_tests(void);
int run_stream_tests(void);
int run_tour_tests(void);
int run_ground_tests(void);

#endif
