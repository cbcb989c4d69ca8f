// The parts of the builder's frame, in the order in which they run.
#ifndef SPACE_SCREENS_H
#define SPACE_SCREENS_H

#include "desk.h"

// controls.c
void space_builder_bind(TernControls *controls);
void space_builder_unbind(TernControls *controls);
void space_builder_read_controls(SpaceDesk *desk, TernWorld *world, float seconds);

// panels.c
void space_builder_show_panels(SpaceDesk *desk, TernWorld *world, TernUi *ui);

// files.c
void space_builder_ask_save(SpaceDesk *desk);
void space_builder_ask_load(SpaceDesk *desk, const TernWorld *world);
void space_builder_show_dialogs(SpaceDesk *desk, const TernWorld *world, TernUi *ui);
/// Saves a design that has changed as "last-draft".
void space_builder_keep_draft(const SpaceDesk *desk);

// hangar.c
void space_hangar_create(SpaceHangar *hangar, TernWorld *world);
/// Frees its meshes. Its entities go with the feature.
void space_hangar_close(const TernWorld *world);
void space_hangar_update(SpaceDesk *desk, TernWorld *world, float seconds);

// display.c
void space_builder_show_craft(SpaceDesk *desk, TernWorld *world);

// overlay.c
void space_builder_paint(const SpaceDesk *desk, TernHud *hud, const TernControls *controls, const TernUiTheme *theme);

#endif
