/// Many images packed into the pages of one texture array, with mip levels, and kept in a cache on disk.
#ifndef TERN_ASSET_ATLAS_H
#define TERN_ASSET_ATLAS_H

#include <tern/asset/image.h>
#include <tern/core/jobs.h>

enum {
    TERN_MAX_ATLAS_LEVELS = 8
};

/// An sRGB image whose alpha is not premultiplied. Give `image`, or `bytes`, or only `path`.
typedef struct TernAtlasSource {
    const char *path;  ///< A PNG, JPEG or BMP file. Beside one of the others it only names the source in messages.
    const void *bytes; ///< Such a file in memory.
    size_t size;
    const TernImageData *image; ///< With 8-bit pixels.
} TernAtlasSource;

/// What a filter finds just outside a rectangle.
typedef enum TernAtlasEdge {
    /// Inside another rectangle of its source it takes no room, and keeps its neighbours there. Otherwise clamped.
    TERN_ATLAS_EDGE_SHARED,
    TERN_ATLAS_EDGE_CLAMP,  ///< Its own outermost texels.
    TERN_ATLAS_EDGE_REPEAT, ///< Its opposite side, as suits a seamless tile.
} TernAtlasEdge;

/// A part of a source, in texels from the top left. A zero size reaches to the far edge.
typedef struct TernAtlasRect {
    uint32_t source;
    uint32_t x, y, width, height;
    TernAtlasEdge edge;
} TernAtlasRect;

typedef struct TernAtlasDataDesc {
    const TernFiles *files;
    const TernAtlasSource *sources;
    uint32_t source_count;
    const TernAtlasRect *rects; ///< Null packs each source whole.
    uint32_t rect_count;

    /// Mip levels, counting the full size. In none does a bilinear filter mix two packed rectangles. Default 4.
    uint32_t levels;
    uint32_t max_page_size; ///< Of a side. Default 2048, or what the largest rectangle needs.
    bool compress;          ///< BC1 if every packed texel is opaque, else BC3.
    TernJobs *jobs;         ///< Null works on the calling thread. The result is the same.

    bool no_cache;
    const char *cache_folder; ///< Made if need be. Default: tern/atlases in the user's cache folder.
    uint64_t cache_limit;     ///< Bytes that the folder's atlases may take; the least recently used go. Default 2 GiB.
} TernAtlasDataDesc;

/// Each holds sRGB colour that was multiplied by alpha in linear light.
typedef enum TernAtlasDataFormat {
    TERN_ATLAS_DATA_RGBA8,
    TERN_ATLAS_DATA_BC1,
    TERN_ATLAS_DATA_BC3,
} TernAtlasDataFormat;

/// Where a rectangle went. It is never turned or scaled.
typedef struct TernAtlasPlace {
    uint32_t page;
    uint32_t x, y, width, height; ///< In texels of level 0.
    TernVec2 uv_min, uv_max;      ///< Its outer corners.
    bool stand_in;                ///< It shows a magenta chequerboard, because its source is missing or damaged.
} TernAtlasPlace;

typedef struct TernAtlasLevel {
    const void *pixels; ///< Every page in turn, top row first, with no padding.
    size_t size;
} TernAtlasLevel;

/// Owns all that it points to.
typedef struct TernAtlasData {
    TernAtlasDataFormat format;
    uint32_t width, height; ///< Of a page in level 0. Each further level has exactly half.
    uint32_t page_count, level_count, place_count;
    TernAtlasLevel levels[TERN_MAX_ATLAS_LEVELS];
    const TernAtlasPlace *places; ///< One for each rectangle, in their order.
    bool from_cache;
} TernAtlasData;

/// Packs an atlas, or finds it in the cache by its content without decoding any image. Nothing of `desc` is kept.
/// A missing or damaged source, and any trouble with the cache, is only a warning in the log. Returns null and sets
/// tern_error() if a rectangle lies outside its source or a limit is passed.
TERN_API TernAtlasData *tern_atlas_data_create(const TernAtlasDataDesc *desc);
/// Accepts null.
TERN_API void tern_atlas_data_destroy(TernAtlasData *atlas);

#endif
