// Designs as YAML. docs/space-parts.md gives the format.
#ifndef SPACE_CRAFT_FILE_H
#define SPACE_CRAFT_FILE_H

#include "design.h"

enum {
    SPACE_CRAFT_VERSION = 1,
    SPACE_CRAFT_MAX_BYTES = 256 << 10,
};

// These two give only designs that can be laid out. They return false, leave `design` alone and set tern_error(), with
// the file, line, column and cause.

/// `path` is for messages, and names a design that has no name.
bool space_craft_parse(SpaceKinds kinds, const char *path, const void *text, size_t size, SpaceDesign *design);
bool space_craft_load(SpaceKinds kinds, const TernFiles *files, const char *path, SpaceDesign *design);

/// The text of a good design's file. Free it with tern_free.
char *space_craft_text(SpaceKinds kinds, const SpaceDesign *design);

#endif
