// Gathers the catalogue from files, as the game starts.
#ifndef SPACE_SHELF_H
#define SPACE_SHELF_H

#include "kinds.h"

enum {
    SPACE_PREFAB_MAX_BYTES = 1 << 20,
};

typedef struct SpaceShelf {
    TernWorld *world; ///< The game's.
    TernApp *bench;   ///< Parts are spawned here to be measured, which leaves the game's entities as they were.
    TERN_ARRAY(SpaceKind) kinds;
    uint32_t refused;
    TernString complaint;
} SpaceShelf;

/// `stock` is mounted as in the game, under "stock".
SpaceShelf space_shelf_open(TernWorld *world, const TernEmbeddedFile *stock);
/// Makes the game's SpaceCatalogue, and frees the rest.
void space_shelf_close(SpaceShelf *shelf);

// A bad file or part is logged as an error and left out. These return false, and set tern_error(), only if there is no
// such folder or file.

/// Its .yaml, .yml, .gltf and .glb files. `own` marks them as the player's.
bool space_shelf_add_folder(SpaceShelf *shelf, const char *folder, bool own);
/// A file or a folder of the player's.
bool space_shelf_add_path(SpaceShelf *shelf, const char *path);

#endif
