#include "suites.h"

void move_home(void)
{
    char folder[4096];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("XDG_DATA_HOME", folder, 1);
}

TernApp *open_catalogue(const char *flag, const char *value)
{
    char *argv[] = {tern_text_copy("test"), flag ? tern_text_format("%s=%s", flag, value) : NULL};
    move_home();
    TernApp *app = tern_app_create(&(TernAppDesc){.argc = flag ? 2 : 1, .argv = argv, .simulation_only = true});
    tern_app_add_feature(app, &space_catalogue_feature, NULL);
    tern_free(argv[0]);
    tern_free(argv[1]);
    return app;
}

SpaceStages stages_of(const TernWorld *world, const SpaceDesign *design)
{
    SpaceLayout layout;
    SpaceStages stages;
    assert_true(space_design_lay_out(space_kinds(world), design, &layout));
    space_stages_of_layout(&layout, &stages);
    return stages;
}

int main(void)
{
    return run_stock_tests() + run_craft_file_tests() + run_own_part_tests() + run_builder_tests();
}
