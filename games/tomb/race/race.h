// Ghosts of each level's best run, and of other players.
#ifndef TOMB_RACE_H
#define TOMB_RACE_H

#include <tern/app.h>
#include <tern/ui/widgets.h>

extern const TernFeature tomb_race_feature;

/// The widgets of the ghosts' page, inside a panel of the caller's. The system declares `write_world`.
void tomb_race_page(TernWorld *world, TernUi *ui);

#endif
