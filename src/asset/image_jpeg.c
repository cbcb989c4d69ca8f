#include "image.h"

#include <string.h>

enum {
    MARKER_BASELINE = 0xc0,
    MARKER_PROGRESSIVE = 0xc2,
    MARKER_HUFFMAN = 0xc4,
    MARKER_LAST_FRAME = 0xcf,
    MARKER_END = 0xd9,
    MARKER_SCAN = 0xda,
    MAX_SCANS = 64, // Each costs a pass over the whole image, however short it is.
    MAX_SEGMENTS = 4096,
};

typedef struct Jpeg {
    Bytes file;
    size_t at;
    uint8_t marker;
    Bytes segment;
    uint32_t segment_count, scan_count;
    bool progressive;
    uint32_t tables; // Bit 4 * class + number is set for each Huffman table so far.
} Jpeg;

static uint32_t big_u16(const uint8_t *at)
{
    return (uint32_t)at[0] << 8 | at[1];
}

// Finds the next marker, passing over coded data with its escaped bytes and restarts.
static bool next_segment(Jpeg *jpeg)
{
    const uint8_t *const data = jpeg->file.data;
    const size_t size = jpeg->file.size;
    if (++jpeg->segment_count > MAX_SEGMENTS) {
        return tern_set_error("the JPEG has more than the limit of %d segments", MAX_SEGMENTS);
    }
    do {
        const uint8_t *mark = jpeg->at + 1 < size ? memchr(data + jpeg->at, 0xff, size - jpeg->at - 1) : NULL;
        if (!mark) {
            return tern_set_error("the JPEG is cut off: it has no end marker");
        }
        jpeg->at = (size_t)(mark - data) + 1;
        jpeg->marker = mark[1];
    } while (jpeg->marker == 0 || jpeg->marker == 0xff || (jpeg->marker & 0xf8) == 0xd0);
    const size_t start = ++jpeg->at;
    if (jpeg->marker == MARKER_END) {
        return true;
    }
    const size_t length = size - start >= 2 ? big_u16(data + start) : 0;
    if (length < 2 || length > size - start) {
        return tern_set_error("the JPEG is cut off in the segment at byte %zu", start - 2);
    }
    jpeg->segment = (Bytes){data + start + 2, length - 2};
    jpeg->at += length;
    return true;
}

static bool is_frame(uint8_t marker)
{
    return marker >= MARKER_BASELINE && marker <= MARKER_LAST_FRAME && marker != MARKER_HUFFMAN;
}

bool tern_jpeg_read_header(Bytes file, ImageHeader *header)
{
    Jpeg jpeg = {.file = file, .at = 2};
    while (!is_frame(jpeg.marker)) {
        if (!next_segment(&jpeg)) {
            return false;
        }
        if (jpeg.marker == MARKER_END || jpeg.marker == MARKER_SCAN) {
            return tern_set_error("the JPEG has no frame header");
        }
    }
    if (jpeg.marker > MARKER_PROGRESSIVE) {
        return tern_set_error("the JPEG is lossless or arithmetic-coded; save it as baseline or progressive");
    }
    if (jpeg.segment.size >= 6) {
        *header = (ImageHeader){IMAGE_JPEG, big_u16(jpeg.segment.data + 3), big_u16(jpeg.segment.data + 1)};
    }
    return (header->width && header->height) || tern_set_error("the JPEG's frame header gives no size");
}

static bool check_frame(Jpeg *jpeg)
{
    const Bytes frame = jpeg->segment;
    if (frame.size < 6 || frame.size != 6 + 3 * (size_t)frame.data[5]) {
        return false;
    }
    // Every block of 8 x 8 pixels takes at least one bit.
    if ((uint64_t)big_u16(frame.data + 1) * big_u16(frame.data + 3) / 64 / 8 > jpeg->file.size) {
        return false;
    }
    uint32_t most_x = 1, most_y = 1;
    for (size_t at = 7; at < frame.size; at += 3) {
        most_x = TERN_MAX(most_x, frame.data[at] / 16u);
        most_y = TERN_MAX(most_y, frame.data[at] % 16u);
    }
    for (size_t at = 7; at < frame.size; at += 3) {
        const uint32_t x = frame.data[at] / 16u, y = frame.data[at] % 16u;
        if (!x || !y || most_x % x || most_y % y) {
            return false;
        }
    }
    jpeg->progressive = jpeg->marker == MARKER_PROGRESSIVE;
    return true;
}

static bool check_tables(Jpeg *jpeg)
{
    const Bytes tables = jpeg->segment;
    for (size_t at = 0; at < tables.size;) {
        if (tables.size - at < 17 || (tables.data[at] & ~0x13u)) {
            return false;
        }
        size_t symbols = 0;
        for (size_t length = 1; length <= 16; length++) {
            symbols += tables.data[at + length];
        }
        if (symbols > 256 || symbols > tables.size - at - 17) {
            return false;
        }
        jpeg->tables |= 1u << (tables.data[at] / 16u * 4 + tables.data[at] % 16u);
        at += 17 + symbols;
    }
    return true;
}

static bool check_scan(Jpeg *jpeg)
{
    const Bytes scan = jpeg->segment;
    if (scan.size < 6 || scan.size != 4 + 2 * (size_t)scan.data[0]) {
        return false;
    }
    const bool starts_at_dc = scan.data[scan.size - 3] == 0, refines = scan.data[scan.size - 1] >= 16;
    const bool needs_dc = !jpeg->progressive || (starts_at_dc && !refines);
    const bool needs_ac = !jpeg->progressive || !starts_at_dc;
    for (size_t at = 2; at < scan.size - 3; at += 2) {
        const uint32_t dc = scan.data[at] / 16u, ac = scan.data[at] % 16u;
        if (dc > 3 || ac > 3 || (needs_dc && !(jpeg->tables >> dc & 1u)) ||
            (needs_ac && !(jpeg->tables >> (4 + ac) & 1u))) {
            return false;
        }
    }
    jpeg->scan_count++;
    return true;
}

bool tern_jpeg_check(Bytes file)
{
    Jpeg jpeg = {.file = file, .at = 2};
    while (next_segment(&jpeg)) {
        if (jpeg.marker == MARKER_END) {
            return jpeg.scan_count || tern_set_error("the JPEG has no picture data");
        }
        const size_t start = (size_t)(jpeg.segment.data - file.data) - 4;
        if (is_frame(jpeg.marker) && !check_frame(&jpeg)) {
            return tern_set_error("the JPEG's frame header at byte %zu does not fit its data", start);
        }
        if (jpeg.marker == MARKER_HUFFMAN && !check_tables(&jpeg)) {
            return tern_set_error("the JPEG's Huffman table at byte %zu is damaged", start);
        }
        if (jpeg.marker == MARKER_SCAN && !check_scan(&jpeg)) {
            return tern_set_error("the JPEG's scan at byte %zu is damaged or lacks its Huffman table", start);
        }
        if (jpeg.scan_count > MAX_SCANS) {
            return tern_set_error("the JPEG has more than the limit of %d scans", MAX_SCANS);
        }
    }
    return false;
}
