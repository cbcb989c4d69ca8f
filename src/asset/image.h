// libstb decodes the pixels, but trusts its input too far: some damaged files make it overrun a table, abort, loop for
// ever or inflate without end. So each format's structure is checked first. Errors here give only the cause.
#ifndef TERN_ASSET_IMAGE_PRIVATE_H
#define TERN_ASSET_IMAGE_PRIVATE_H

#include "pool.h"

#include <tern/asset/image.h>

enum {
    IMAGE_MAX_FILE_BYTES = 1 << 29,
    IMAGE_MAX_SIDE = 16384,
    IMAGE_MAX_DECODED_BYTES = 1 << 29,
    STAND_IN_SIDE = 64,
};

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef enum ImageFormat {
    IMAGE_PNG,
    IMAGE_JPEG,
    IMAGE_HDR,
    IMAGE_BMP,
} ImageFormat;

typedef struct ImageHeader {
    ImageFormat format;
    uint32_t width, height;
} ImageHeader;

// False for the text that Git leaves in the place of a large file that was not fetched.
bool tern_refuse_lfs_pointer(Bytes file);

// The steps of reading an image, in their order.
bool tern_image_read_header(Bytes file, ImageHeader *header);
bool tern_image_check_limits(const ImageHeader *header);
// The pixels lie in the same allocation.
TernImageData *tern_image_decode(Bytes file, const ImageHeader *header);

uint64_t tern_image_decoded_bytes(const ImageHeader *header);

// A texel of the magenta chequerboard that shows where an image is missing.
TERN_INLINE TernColor8 stand_in_texel(uint32_t x, uint32_t y)
{
    return (x / 8 + y / 8) % 2 ? (TernColor8){32, 0, 32, 255} : (TernColor8){255, 0, 255, 255};
}

bool tern_png_read_header(Bytes file, ImageHeader *header);
// Rewrites the file, in `pool`, with its pixels inflated under a limit and only the chunks that libstb reads.
bool tern_png_unpack(Bytes *file, const ImageHeader *header, Pool *pool);
bool tern_jpeg_read_header(Bytes file, ImageHeader *header);
bool tern_jpeg_check(Bytes file);
bool tern_hdr_read_header(Bytes file, ImageHeader *header);
bool tern_hdr_check(Bytes file);
bool tern_bmp_read_header(Bytes file, ImageHeader *header);
bool tern_bmp_check(Bytes file, const ImageHeader *header);

#endif
