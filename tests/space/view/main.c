#include "studio.h"

void run_frames(TernApp *app, int count)
{
    for (int i = 0; i < count; i++) {
        if (!tern_app_frame(app, 1.0 / SPACE_RATE)) {
            fail_msg("%s", tern_error());
        }
    }
}

void studio_add_craft(Studio *studio)
{
    TernWorld *world = studio->world;
    studio->craft = tern_spawn(world, (SpaceCraft, .lower = {-1, -5, -1}, .upper = {1, 5, 1}), (SpaceFlight));
    studio->engine =
        tern_spawn(world, (SpaceEngine), (SpaceThruster, .thrust = 1.4e6f, .radius = 0.5f),
                   (SpaceFitting, .craft = studio->craft, .position = {0, -5, 0}, .rotation = {0, 0, 0, 1}));
    tern_set_resource(world, (SpacePilot, .craft = studio->craft, .step = 1));
}

Studio studio_open(const TernFeature *feature)
{
    Studio studio = {
        .app = tern_app_create(&(TernAppDesc){.width = WIDTH, .height = HEIGHT, .headless = true, .threads = 1})};
    studio.world = tern_app_world(studio.app);
    tern_add_scenario(studio.app, "studio", &space_universe_feature, feature);
    tern_enter_scenario(studio.world, "studio");
    run_frames(studio.app, 2);
    studio_add_craft(&studio);
    return studio;
}

void studio_go(const Studio *studio, uint32_t body, double degrees_east, double altitude)
{
    SpaceUniverse *universe = tern_edit_resource(studio->world, SpaceUniverse);
    const double radius = universe->bodies[body].shape.radius + altitude, angle = degrees_east * TERN_DPI / 180;
    space_frame_place(universe, body, tern_dvec3(radius * cos(angle), radius * sin(angle), 0));
    tern_set(studio->world, studio->craft,
             (SpaceFlight, .body = body, .state = universe->frame.state, .height = altitude));
}

int main(void)
{
    return run_camera_tests() + run_picture_tests() + run_sound_tests();
}
