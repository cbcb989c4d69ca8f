// Any bytes give an error that names the file, or a design that has figures and is written as it was read.
#include "space/parts/catalogue.h"
#include "space/parts/craft_file.h"
#include "space/parts/stages.h"

#include <string.h>
#include <tern/save.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static TernApp *app;
    if (!app) {
        app = tern_app_create_bare(&(TernAppDesc){.simulation_only = true, .threads = 1});
        tern_app_add_feature(app, tern_scene_feature(), NULL);
        tern_app_add_feature(app, tern_save_feature(), NULL);
        tern_app_add_feature(app, &space_catalogue_feature, NULL);
    }
    TernWorld *world = tern_app_world(app);
    const SpaceKinds kinds = space_kinds(world);
    SpaceDesign design;
    SpaceLayout layout;
    SpaceStages stages;
    if (!space_craft_parse(kinds, "fuzz.yaml", data, size, &design)) {
        TERN_ASSERT(strstr(tern_error(), "fuzz.yaml"), "the error names no file: %s", tern_error());
        return 0;
    }
    char *text = space_craft_text(kinds, &design);
    TERN_ASSERT(space_craft_parse(kinds, "again.yaml", text, strlen(text), &design), "%s", tern_error());
    char *again = space_craft_text(kinds, &design);
    TERN_ASSERT(!design.name[0] || strcmp(text, again) == 0, "%s\nbecame\n%s", text, again);
    TERN_ASSERT(space_design_lay_out(kinds, &design, &layout), "%s", tern_error());
    space_stages_of_layout(&layout, &stages);
    TERN_ASSERT(stages.delta_v >= 0 && stages.delta_v < 1e6, "a delta-v of %g", stages.delta_v);
    tern_free(text);
    tern_free(again);
    return 0;
}
