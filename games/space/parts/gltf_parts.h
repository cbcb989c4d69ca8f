// Parts from the nodes of a glTF file. docs/space-parts.md gives the names and the extras.
#ifndef SPACE_GLTF_PARTS_H
#define SPACE_GLTF_PARTS_H

#include "kinds.h"

bool space_gltf_is_part(const TernModelData *model, uint32_t node);
/// Fills in what space_kind_spawn needs, with a list and assets of `world`. Returns false and sets tern_error(), with
/// the file, the node and the cause. Either way the caller frees the list.
bool space_gltf_read_part(TernWorld *world, const char *path, const TernModelData *model, uint32_t node,
                          SpaceKind *kind);

#endif
