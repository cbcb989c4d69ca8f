// What the steps of packing an atlas share. A step that returns false has set tern_error().
#ifndef TERN_ASSET_ATLAS_PRIVATE_H
#define TERN_ASSET_ATLAS_PRIVATE_H

#include "image.h"
#include "io/cache.h"

#include <tern/asset/atlas.h>

// docs/atlases.md states these.
enum {
    ATLAS_MAX_ITEMS = 1 << 16, // Of sources, and of rectangles.
    ATLAS_MAX_SIDE = 16384,
    ATLAS_MAX_PAGES = 256,
    ATLAS_MAX_INPUT_MIB = 2048,
    ATLAS_MAX_PIXEL_MIB = 2048,
    ATLAS_MAX_DECODED_MIB = 16384,
};

enum {
    BLOCK_SIDE = 4,
    BC1_BLOCK_BYTES = 8,
    BC3_BLOCK_BYTES = 16,
};

typedef struct AtlasInput {
    Bytes file; // Empty for pixels in memory.
    void *owned_file;
    ImageHeader header;
    CacheKey key;
    uint32_t first_alike; // The first source with the same content.
    bool used;
    char *fault; // Why it is a stand-in.
    uint32_t first_cell, cell_count;
} AtlasInput;

// The room of one packed rectangle with its border. No texel or block of any level lies in two cells.
typedef struct AtlasCell {
    TernAtlasRect rect;
    uint32_t page, x, y, width, height;
    uint32_t left, top; // The border before the rectangle.
} AtlasCell;

// What follows the cache's header in an entry, before the places and the levels.
typedef struct AtlasShape {
    uint32_t format, width, height, page_count, level_count, place_count;
} AtlasShape;

typedef struct AtlasPlace {
    uint32_t page, x, y, width, height;
} AtlasPlace;

typedef struct AtlasBuild {
    TernAtlasDataDesc desc; // With its defaults, but for max_page_size.
    AtlasShape shape;
    AtlasInput *inputs;
    TernAtlasRect *rects; // With their sizes, and with `first_alike` for their sources.
    AtlasPlace *places;
    TERN_ARRAY(AtlasCell) cells; // In the order of their sources.
} AtlasBuild;

// The texels of level 0 along the side of one texel of the last level.
TERN_INLINE uint32_t atlas_border(const AtlasShape *shape)
{
    return 1u << (shape->level_count - 1);
}

// What the sides and positions of cells and pages are multiples of.
TERN_INLINE uint32_t atlas_grid(const AtlasShape *shape)
{
    return atlas_border(shape) * (shape->format == TERN_ATLAS_DATA_RGBA8 ? 1 : BLOCK_SIDE);
}

// atlas_sources.c

// Reads, measures and hashes the sources that are used, and fills `rects`. It decodes none.
bool tern_atlas_read_sources(AtlasBuild *build);
// Names a source in messages. Free the result with tern_free.
char *tern_atlas_source_name(const AtlasBuild *build, uint32_t source);
// Null, with the source's fault set, if it is damaged.
TernImageData *tern_atlas_decode_source(const AtlasBuild *build, uint32_t source);

// atlas_layout.c

// Fills `cells`, `places` and the rest of `shape`.
bool tern_atlas_lay_out(AtlasBuild *build);

// atlas_paint.c

// Fills the zeroed levels. If BC3 pages turn out opaque, it leaves BC1 at their start and changes `shape`.
void tern_atlas_paint(AtlasBuild *build, uint8_t *pixels);

// atlas_stored.c. An atlas lies in memory as its entry in the cache does.

// The bytes of the levels before `level`.
uint64_t tern_atlas_level_offset(const AtlasShape *shape, uint32_t level);
size_t tern_atlas_pixels_offset(const AtlasShape *shape);
uint64_t tern_atlas_entry_size(const AtlasShape *shape);
CacheKey tern_atlas_key(const AtlasBuild *build);
// Writes what comes before the pixels.
void tern_atlas_store_layout(const AtlasBuild *build, uint8_t *entry);
// Takes over the entry. Null if it is not an atlas of the kind that `build` asks for.
TernAtlasData *tern_atlas_open(const AtlasBuild *build, uint8_t *entry, size_t size);

#endif
