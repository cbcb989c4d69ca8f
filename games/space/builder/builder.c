#include "builder.h"

#include "../parts/catalogue.h"
#include "screens.h"

// The chosen design changes as the scenario begins, and when a save is loaded.
static void follow_chosen(SpaceDesk *desk, const TernWorld *world)
{
    const uint64_t key = space_desk_key(&tern_resource(world, SpaceChosen)->design);
    const bool first = desk->chosen_key == 0;
    SpaceDesign design;
    if (key == desk->chosen_key) {
        return;
    }
    desk->chosen_key = key;
    if (!space_design_chosen(world, &design)) {
        space_desk_tell(desk, true, "%s", tern_error());
    } else if (space_desk_key(&design) != space_desk_key(space_desk_design(desk))) {
        if (first) {
            desk->history.items[0] = design;
        }
        space_desk_open(desk, &design);
    }
}

// The builder's panels are denser than the game's menus.
static void use_compact_theme(SpaceDesk *desk, TernUi *ui, bool compact)
{
    if (compact && !desk->compact) {
        desk->usual_theme = ui->theme;
        ui->theme.text_size = 14;
        ui->theme.padding = 14;
        ui->theme.gap = 5;
        ui->theme.radius = 6;
    } else if (!compact && desk->compact) {
        ui->theme = desk->usual_theme;
    }
    desk->compact = compact;
}

TERN_SYSTEM(run_builder, write_world(world))
{
    SpaceDesk *desk = tern_resource(world, SpaceBuilder)->desk;
    TernUi *ui = tern_edit_resource(world, TernUi);
    const TernControls *controls = tern_resource(world, TernControls);
    const float seconds = tern_min(tern_resource(world, TernFrame)->dt, 0.25f);
    desk->kinds = space_kinds(world);
    follow_chosen(desk, world);
    if (tern_entity_is_null(desk->hangar.camera)) {
        space_hangar_create(&desk->hangar, world);
        space_hangar_update(desk, world, 0);
    }
    desk->own_keys = desk->focus != SPACE_FOCUS_CRAFT || (desk->own_keys && ui->has_keys);
    const bool covered = (ui->has_keys && !desk->own_keys) || tern_frame_action(controls, 0, "pause").pressed;
    use_compact_theme(desk, ui, !covered);
    if (!covered) {
        space_builder_read_controls(desk, world, seconds);
        space_desk_refresh(desk);
        space_builder_show_panels(desk, world, ui);
    }
    space_hangar_update(desk, world, seconds);
    space_builder_show_craft(desk, world);
    if (!covered) {
        space_builder_paint(desk, tern_edit_resource(world, TernHud), controls, &ui->theme);
    }
    desk->notice_seconds -= seconds;
}

TERN_SYSTEM(leave_builder, world(world), res(SpaceBuilder, builder), write_res(TernUi, ui),
            write_res(TernControls, controls))
{
    builder->desk->kinds = space_kinds(world);
    space_builder_keep_draft(builder->desk);
    use_compact_theme(builder->desk, ui, false);
    space_builder_unbind(controls);
    space_hangar_close(world);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    SpaceDesk *desk = TERN_NEW(SpaceDesk);
    tern_array_push(&desk->history, (SpaceDesign){.name = "Untitled"});
    desk->selected = desk->hovered = SPACE_NO_PIECE;
    desk->symmetry = 1;
    desk->group = SPACE_GROUP_TANKS;
    desk->pointing = true;
    tern_set_resource(tern_app_world(app), (SpaceBuilder, .desk = desk));
    const SpaceCatalogue *catalogue = tern_resource(tern_app_world(app), SpaceCatalogue);
    if (catalogue->refused > 0) {
        space_desk_tell(desk, true, "%u of your parts could not be read. %s", catalogue->refused,
                        tern_string_get(tern_app_world(app), catalogue->complaint));
    }
    space_builder_bind(tern_controls(app));
    return tern_add_system(app, run_builder, .stage = TERN_FRAME_UPDATE, .main_thread = true) &&
           tern_add_system(app, leave_builder, .stage = TERN_TEARDOWN);
}

const TernFeature space_builder_feature = {
    .name = "builder", .setup = setup, .needs = {"catalogue", "ui"}, .presentation = true};
