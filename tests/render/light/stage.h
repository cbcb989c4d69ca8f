// For the tests of light: the rig without tone mapping or post effects, and pictures worked out ray by ray.
#ifndef TERN_TESTS_RENDER_LIGHT_STAGE_H
#define TERN_TESTS_RENDER_LIGHT_STAGE_H

#include "../rig.h"

#define PI 3.14159265358979323846
#define WHITE ((TernColor8){255, 255, 255, 255})
#define BLACK ((TernColor8){0, 0, 0, 255})

int stage_open(void **state);
int stage_open_low(void **state);
#define stage_test(name) cmocka_unit_test_setup_teardown(name, stage_open, rig_close)
#define low_stage_test(name) ((struct CMUnitTest){#name "_at_low_quality", name, stage_open_low, rig_close, NULL})

// Gives the camera perspective, unless `fov_y` is 0.
void stage_look(Rig *rig, TernVec3 eye, TernVec3 target, float fov_y);
// White, not metal, and of roughness 1.
TernEntity stage_shape(Rig *rig, TernAsset shape, TernVec3 position, TernVec3 scale);
// The same as a square that faces +Z.
TernEntity stage_wall(Rig *rig, TernVec3 position, float side);
// Runs two frames, and returns the warnings. Free them with tern_free.
char *stage_warnings(Rig *rig);

// Through the middle of a pixel.
TernRay stage_ray(const Rig *rig, int column, int row);
// The pixel in which a point of the world shows.
TernColor8 stage_pixel_of(const Rig *rig, TernVec3 point);
// Where a ray meets a plane through `point`. Returns false if it does not.
bool meet_plane(TernRay ray, TernVec3 point, TernVec3 normal, TernVec3 *hit);
// The normal where a ray meets a ball. Returns false if it misses, or all but misses.
bool meet_ball(TernRay ray, TernVec3 center, float radius, TernVec3 *normal);

// What a shape of the stage shows under light of 1, by the formula of docs/light.md.
float matte_response(TernVec3 normal, TernVec3 to_eye, TernVec3 to_light);
TernVec3 light_of(TernColor8 color, float intensity);

// Gives the light that a ray should bring, or returns false to leave its pixel unchecked.
typedef bool Oracle(const void *user, TernRay ray, TernVec3 *light);
// Draws a frame. Every checked pixel must be within `steps` of 255, and there must be at least 100 of them.
#define assert_picture(rig, oracle, user, steps) check_picture((rig), (oracle), (user), (steps), __FILE__, __LINE__)
void check_picture(Rig *rig, Oracle *oracle, const void *user, double steps, const char *file, int line);
// Its `user` is the light of every pixel.
bool all_of(const void *user, TernRay ray, TernVec3 *light);

#endif
