// What the tests of parts, craft files and the builder share.
#ifndef SPACE_PARTS_SUITES_H
#define SPACE_PARTS_SUITES_H

#include "space/parts/catalogue.h"
#include "space/parts/stages.h"
#include "support/scratch.h"

/// An app with the catalogue, not yet started. `flag` and its `value` may be null.
TernApp *open_catalogue(const char *flag, const char *value);
SpaceStages stages_of(const TernWorld *world, const SpaceDesign *design);

/// Makes the working folder the user's, so that their craft are in "tern-space/craft".
void move_home(void);

int run_stock_tests(void);
int run_craft_file_tests(void);
int run_own_part_tests(void);
int run_builder_tests(void);

#endif
