// The list of parts, and the panel of the craft with its stages.
#include "screens.h"

#include <stdio.h>

#define SMALL 13.0f
#define WARNING TERN_RGB(0xff9a6b)

typedef struct Amount {
    char text[32];
} Amount;

static Amount mass_text(double kilograms)
{
    Amount amount;
    if (kilograms < 1000) {
        snprintf(amount.text, sizeof amount.text, "%.0f kg", kilograms);
    } else {
        snprintf(amount.text, sizeof amount.text, "%.*f t", kilograms < 100000 ? 1 : 0, kilograms / 1000);
    }
    return amount;
}

static void quiet(TernUi *ui, TernAlign align)
{
    tern_ui_next(ui, .text_size = SMALL, .color = ui->theme.quiet_text, .align = align);
}

static void figure(TernUi *ui, const char *label)
{
    tern_ui_next(ui, .text_size = SMALL, .color = ui->theme.quiet_text, .grow = true);
    tern_ui_label(ui, label);
    tern_ui_next(ui, .text_size = SMALL, .align = TERN_ALIGN_END);
}

static void show_figures(TernUi *ui, const SpaceKind *kind)
{
    tern_ui_next(ui, .color = ui->theme.accent);
    tern_ui_label(ui, "{part}", ("part", .text = kind->part.title));
    tern_ui_grid(ui, 2);
    figure(ui, "Dry mass");
    tern_ui_printf(ui, "%.0f kg", (double)kind->part.dry_mass);
    figure(ui, kind->part.mounting == SPACE_MOUNT_STACK ? "Width × height" : "On a side; reach × height");
    tern_ui_printf(ui, "%.1f × %.1f m", (double)kind->part.radius * (kind->part.mounting == SPACE_MOUNT_STACK ? 2 : 1),
                   (double)kind->part.height);
    const struct {
        const char *label, *unit;
        double value;
    } rows[] = {
        {"Propellant", "kg", (double)kind->capacity},
        {"Thrust", "kN", kind->thrust / 1000},
        {"Specific impulse", "s", kind->flow > 0 ? kind->thrust / kind->flow / SPACE_G0 : 0},
        {"Each RCS nozzle", "N", (double)kind->rcs_thrust},
        {"Reaction wheels", "kN m", (double)kind->torque / 1000},
        {"Push", "kN s", (double)kind->impulse / 1000},
        {"Drag area", "m²", (double)kind->canopy},
        {"Area", "m²", (double)kind->fin.area},
        {"Survives", "m/s", (double)kind->part.toughness},
    };
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        if (rows[i].value > 0) {
            figure(ui, rows[i].label);
            tern_ui_printf(ui, "%.6g %s", rows[i].value, rows[i].unit);
        }
    }
    tern_ui_end(ui);
}

static bool is_under_pointer(const SpaceDesk *desk, const TernUi *ui, const char *text)
{
    return desk->pointing && ui->has_pointer && tern_rect_contains(tern_ui_bounds(ui, text), desk->pointer);
}

// Returns whether it is pointed at, or has the focus.
static bool show_part(SpaceDesk *desk, TernUi *ui, const SpaceKind *kind, bool pressed)
{
    tern_ui_next(ui, .grow = true, .verbatim = true);
    if (tern_ui_button(ui, kind->part.title)) {
        space_desk_take(desk, kind);
        desk->focus = SPACE_FOCUS_CRAFT;
    }
    const bool pointed = is_under_pointer(desk, ui, kind->part.title);
    const bool meant = pointed || tern_ui_focused(ui);
    if (pointed && pressed && desk->focus == SPACE_FOCUS_CRAFT) {
        const TernRect rect = tern_ui_bounds(ui, kind->part.title);
        desk->pulled = kind;
        desk->pressed_at = tern_vec2(rect.x + rect.width / 2, rect.y + rect.height / 2);
    }
    quiet(ui, TERN_ALIGN_END);
    if (kind->thrust > 0) {
        tern_ui_printf(ui, "%.0f kN", kind->thrust / 1000);
    } else {
        tern_ui_printf(ui, "%s", mass_text((double)(kind->capacity > 0 ? kind->capacity : kind->part.dry_mass)).text);
    }
    return meant;
}

static void end_panel(SpaceDesk *desk, TernUi *ui, SpaceFocus own)
{
    if (desk->focus == own && tern_ui_back(ui)) {
        desk->focus = SPACE_FOCUS_CRAFT;
    }
    tern_ui_end(ui);
}

static void show_parts(SpaceDesk *desk, TernUi *ui, bool pressed)
{
    static const char *const groups[] = {"Pods", "Tanks", "Engines", "Staging", "Other"};
    const SpacePiece *selection = space_desk_selection(desk);
    const SpaceKind *meant = space_desk_held(desk);
    meant = !meant && selection ? space_kind_named(desk->kinds, selection->part) : meant;
    tern_ui_panel(ui, .place = TERN_PLACE_TOP_START, .width = SPACE_PANEL_WIDTH,
                  .passive = desk->focus != SPACE_FOCUS_PARTS);
    tern_ui_tabs(ui, &desk->group, groups, TERN_COUNT(groups));
    tern_ui_scroll(ui, groups[desk->group], 0);
    tern_ui_grid(ui, 2);
    for (size_t i = 0; i < desk->kinds.count; i++) {
        const SpaceKind *kind = &desk->kinds.items[i];
        meant = (int)kind->group == desk->group && show_part(desk, ui, kind, pressed) ? kind : meant;
    }
    tern_ui_end(ui);
    tern_ui_end(ui);
    if (meant) {
        tern_ui_separator(ui);
        show_figures(ui, meant);
    }
    end_panel(desk, ui, SPACE_FOCUS_PARTS);
}

static bool button(TernUi *ui, const char *text, bool enabled)
{
    tern_ui_next(ui, .grow = true, .disabled = !enabled);
    return tern_ui_button(ui, text);
}

static void show_tools(SpaceDesk *desk, TernUi *ui)
{
    static const char *const counts[SPACE_MAX_SYMMETRY] = {"1", "2", "3", "4", "5", "6", "7", "8"};
    const SpacePiece *selection = desk->hand.held.count ? NULL : space_desk_selection(desk);
    const bool staged = selection && space_kind_is_staged(space_kind_named(desk->kinds, selection->part));
    const bool any = selection != NULL;
    desk->symmetry = selection && selection->symmetry > 1 ? selection->symmetry : desk->symmetry;
    int symmetry = (int)desk->symmetry - 1;
    tern_ui_grid(ui, 4);
    for (int way = -1; way <= 1; way += 2) {
        if (button(ui, way < 0 ? "Undo" : "Redo", space_desk_can_step(desk, way))) {
            space_desk_step(desk, way);
        }
    }
    if (button(ui, "Copy", any)) {
        space_desk_lift(desk, true);
        desk->focus = SPACE_FOCUS_CRAFT;
    }
    if (button(ui, "Delete", any || desk->hand.held.count)) {
        space_desk_delete(desk);
    }
    tern_ui_end(ui);
    if (tern_ui_choice(ui, "Symmetry", &symmetry, counts, TERN_COUNT(counts))) {
        space_desk_set_symmetry(desk, (uint32_t)symmetry + 1);
    }
    tern_ui_row(ui);
    for (int way = -1; way <= 1; way += 2) {
        if (button(ui, way < 0 ? "Fire earlier" : "Fire later", staged)) {
            space_desk_shift_stage(desk, way);
        }
    }
    if (button(ui, "Automatic", !space_edit_is_automatic(desk->kinds, space_desk_design(desk)))) {
        SpaceDesign design = *space_desk_design(desk);
        space_design_order_stages(desk->kinds, &design);
        space_desk_commit(desk, &design);
    }
    tern_ui_end(ui);
}

// Returns whether it is to go before the stage above it.
static bool show_stage(TernUi *ui, const SpaceStage *stage, double gravity, bool first)
{
    const double ratio = space_thrust_to_weight(stage, gravity);
    const bool burns = stage->delta_v > 0;
    tern_ui_next(ui, .color = ui->theme.accent);
    tern_ui_printf(ui, "%u", stage->number);
    tern_ui_next(ui, .align = TERN_ALIGN_END, .grow = true);
    tern_ui_printf(ui, "%s", mass_text(stage->mass).text);
    tern_ui_next(ui, .align = TERN_ALIGN_END, .grow = true, .color = first && ratio < 1 ? WARNING : ui->theme.text);
    tern_ui_printf(ui, burns ? "%.2f" : "–", ratio);
    tern_ui_next(ui, .align = TERN_ALIGN_END, .grow = true);
    tern_ui_printf(ui, burns ? "%.0f" : "–", stage->delta_v);
    tern_ui_next(ui, .align = TERN_ALIGN_END, .grow = true);
    tern_ui_printf(ui,
                   burns               ? "%.0f s"
                   : stage->parachutes ? "chute"
                   : stage->engines    ? "no fuel"
                                       : "drop",
                   stage->seconds);
    tern_ui_next(ui, .disabled = first, .id = stage->number, .text_size = 11, .height = 24);
    return tern_ui_button(ui, "▲");
}

static void show_stages(SpaceDesk *desk, TernUi *ui)
{
    static const char *const bodies[] = {"Earth", "Moon"};
    static const double gravities[] = {9.798285, 1.624219};
    static const char *const heads[] = {"", "Mass", "T/W", "Δv, m/s", "Burn", ""};
    const SpaceStages stages = desk->stages;
    tern_ui_scroll(ui, "stages", 0);
    tern_ui_grid(ui, TERN_COUNT(heads));
    for (size_t i = 0; i < TERN_COUNT(heads); i++) {
        quiet(ui, TERN_ALIGN_END);
        tern_ui_label(ui, heads[i]);
    }
    for (uint32_t i = 0; i < stages.count; i++) {
        if (show_stage(ui, &stages.stages[i], gravities[desk->gravity], i == 0) && !desk->hand.held.count) {
            SpaceDesign design = *space_desk_design(desk);
            space_edit_swap_stages(&design, stages.stages[i - 1].number, stages.stages[i].number);
            space_desk_commit(desk, &design);
        }
    }
    tern_ui_end(ui);
    tern_ui_end(ui);
    tern_ui_row(ui);
    tern_ui_next(ui, .grow = true);
    tern_ui_label(ui, "Total Δv");
    tern_ui_next(ui, .color = ui->theme.accent, .text_size = 19);
    tern_ui_printf(ui, "%.0f m/s", stages.delta_v);
    tern_ui_end(ui);
    quiet(ui, TERN_ALIGN_START);
    tern_ui_label(ui, desk->gravity ? "Landing from a low orbit takes about 2000" : "Orbit takes about 9300");
    tern_ui_choice(ui, "Weight on", &desk->gravity, bodies, TERN_COUNT(bodies));
}

static void show_craft(SpaceDesk *desk, TernWorld *world, TernUi *ui)
{
    const SpaceDesign *design = space_desk_design(desk);
    const bool any = design->count > 0;
    tern_ui_panel(ui, .place = TERN_PLACE_TOP_END, .width = SPACE_PANEL_WIDTH,
                  .passive = desk->focus != SPACE_FOCUS_STAGES);
    tern_ui_next(ui, .text_size = 22);
    tern_ui_printf(ui, "%s", design->name);
    quiet(ui, TERN_ALIGN_START);
    tern_ui_printf(ui, "%s · %.1f m · %u %s", mass_text(desk->stages.mass).text,
                   (double)tern_bounds_size(space_layout_bounds(&desk->layout)).y, desk->layout.count,
                   desk->layout.count == 1 ? "part" : "parts");
    tern_ui_grid(ui, 3);
    if (button(ui, "New", any)) {
        space_desk_open(desk, &(SpaceDesign){.name = "Untitled"});
        desk->group = SPACE_GROUP_COMMAND;
        desk->focus = desk->pointing ? SPACE_FOCUS_CRAFT : SPACE_FOCUS_PARTS;
    }
    if (button(ui, "Load", true)) {
        space_builder_ask_load(desk, world);
    }
    if (button(ui, "Save", any)) {
        space_builder_ask_save(desk);
    }
    tern_ui_end(ui);
    tern_ui_separator(ui);
    show_stages(desk, ui);
    tern_ui_separator(ui);
    show_tools(desk, ui);
    tern_ui_separator(ui);
    if (space_desk_obstacle(desk)) {
        tern_ui_next(ui, .text_size = SMALL, .color = WARNING);
        tern_ui_label(ui, space_desk_obstacle(desk));
    }
    tern_ui_next(ui, .disabled = space_desk_obstacle(desk), .text_size = 20, .height = 44);
    if (tern_ui_button(ui, "Launch")) {
        space_desk_launch(desk, world);
    }
    end_panel(desk, ui, SPACE_FOCUS_STAGES);
}

void space_builder_show_panels(SpaceDesk *desk, TernWorld *world, TernUi *ui)
{
    show_parts(desk, ui, tern_resource(world, TernControls)->pressed[TERN_MOUSE_LEFT]);
    show_craft(desk, world, ui);
    space_builder_show_dialogs(desk, world, ui);
}
