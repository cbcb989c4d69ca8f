// The structure of a Windows bitmap.
#include "image.h"

enum {
    FILE_HEADER_BYTES = 14,
    INFO_BYTES = 40, // The least; later versions add to it.
    PLAIN = 0,
    BIT_FIELDS = 3,
};

static uint32_t number_at(Bytes file, size_t at, size_t size)
{
    uint32_t number = 0;
    for (size_t i = size; i-- > 0;) {
        number = number << 8 | file.data[at + i];
    }
    return number;
}

bool tern_bmp_read_header(Bytes file, ImageHeader *header)
{
    if (file.size < FILE_HEADER_BYTES + INFO_BYTES) {
        return tern_set_error("the BMP is cut off in its header");
    }
    const uint32_t info = number_at(file, 14, 4), packing = number_at(file, 30, 4), height = number_at(file, 22, 4);
    if (info != INFO_BYTES && info != 56 && info != 108 && info != 124) {
        return tern_set_error("a BMP with a header of %u bytes is not supported", info);
    }
    if (packing != PLAIN && packing != BIT_FIELDS) {
        return tern_set_error("a compressed BMP is not supported; save it as PNG");
    }
    // A negative height puts the top row first.
    *header = (ImageHeader){IMAGE_BMP, number_at(file, 18, 4), height > INT32_MAX ? 0u - height : height};
    return (header->width && header->height) || tern_set_error("the BMP has no pixels");
}

bool tern_bmp_check(Bytes file, const ImageHeader *header)
{
    const uint32_t bits = number_at(file, 28, 2), start = number_at(file, 10, 4);
    const uint32_t after_header = FILE_HEADER_BYTES + number_at(file, 14, 4);
    if (bits != 1 && bits != 4 && bits != 8 && bits != 16 && bits != 24 && bits != 32) {
        return tern_set_error("a BMP of %u bits a pixel is not supported", bits);
    }
    if (start < after_header + (bits <= 8 ? 4 : 0) || start > after_header + 4 * 256) {
        return tern_set_error("the BMP is damaged: its pixels cannot start at byte %u", start);
    }
    const uint64_t row = ((uint64_t)header->width * bits + 31) / 32 * 4;
    if (start + row * header->height > file.size) {
        return tern_set_error("the BMP is cut off in its pixels");
    }
    // libstb would give what lies in its memory after a short palette.
    const uint32_t colors = (start - after_header) / 4;
    for (uint32_t y = 0; bits <= 8 && colors < 1u << bits && y < header->height; y++) {
        for (uint32_t x = 0; x < header->width; x++) {
            const uint32_t byte = file.data[start + y * row + x * bits / 8];
            if ((byte >> (8 - bits - x * bits % 8) & ((1u << bits) - 1)) >= colors) {
                return tern_set_error("the BMP is damaged: a pixel is not among its %u colours", colors);
            }
        }
    }
    return true;
}
