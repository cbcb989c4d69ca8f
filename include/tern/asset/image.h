/// Reading PNG, JPEG, BMP and Radiance .hdr images, and writing PNG.
#ifndef TERN_ASSET_IMAGE_H
#define TERN_ASSET_IMAGE_H

#include <tern/core/math.h>
#include <tern/io.h>

/// Rows run from the top down with no padding. Alpha is not premultiplied. Exactly one of the arrays is set.
typedef struct TernImageData {
    uint32_t width, height;
    TernColor8 *pixels;    ///< As stored: whoever uses them knows whether they are sRGB.
    TernColor *hdr_pixels; ///< Linear light, from an .hdr file.
} TernImageData;

/// Reads an image, whose format is told by its content. Returns null and sets tern_error() if it is missing, damaged
/// or too large.
TERN_API TernImageData *tern_image_data_load(const TernFiles *files, const char *path);
/// The same from memory. `name` is for messages.
TERN_API TernImageData *tern_image_data_parse(const char *name, const void *bytes, size_t size);
/// Frees the result of one of the above. Accepts null.
TERN_API void tern_image_data_destroy(TernImageData *image);

/// Encodes `image->pixels`, which may be the caller's own, and gives the length in `*size`. Free the result with
/// tern_free. Returns null and sets tern_error() if the image is larger than the reader takes.
TERN_API void *tern_image_data_encode_png(const TernImageData *image, size_t *size);
/// Encodes the image and stores it with tern_file_save. Returns false and sets tern_error() on failure.
TERN_API bool tern_image_data_save_png(const TernImageData *image, const char *path);

#endif
