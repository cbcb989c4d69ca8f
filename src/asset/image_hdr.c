#include "image.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_HEADER_BYTES = 65536,
    LEAST_RUN_CODED_WIDTH = 8,
};

// Reads "-Y 480 +X 640" after the header's empty line. Returns where the pixels start, or 0.
static size_t read_size_line(Bytes file, ImageHeader *header)
{
    const size_t end = TERN_MIN(file.size, (size_t)MAX_HEADER_BYTES);
    size_t start = 2;
    while (start < end && memcmp(file.data + start - 2, "\n\n", 2) != 0) {
        start++;
    }
    char line[64] = {0};
    memcpy(line, file.data + start, TERN_MIN(end - start, sizeof line - 1));
    char *newline = strchr(line, '\n');
    if (!newline || strncmp(line, "-Y ", 3) != 0) {
        return 0;
    }
    *newline = '\0';
    char *rest = NULL;
    const long height = strtol(line + 3, &rest, 10);
    rest += strspn(rest, " ");
    const long width = strncmp(rest, "+X ", 3) == 0 ? strtol(rest + 3, NULL, 10) : 0;
    if (width <= 0 || height <= 0) {
        return 0;
    }
    *header = (ImageHeader){IMAGE_HDR, (uint32_t)TERN_MIN(width, INT32_MAX), (uint32_t)TERN_MIN(height, INT32_MAX)};
    return start + (size_t)(newline - line) + 1;
}

bool tern_hdr_read_header(Bytes file, ImageHeader *header)
{
    return read_size_line(file, header) ||
           tern_set_error("the .hdr file's header does not end with a size such as \"-Y 512 +X 1024\"");
}

static bool starts_run_coded_row(Bytes file, size_t at)
{
    return file.size - at >= 4 && file.data[at] == 2 && file.data[at + 1] == 2 && file.data[at + 2] < 128;
}

// A run-coded row holds its four channels one after another.
static bool skip_row(Bytes file, uint32_t width, size_t *at)
{
    if (!starts_run_coded_row(file, *at)) {
        return false;
    }
    *at += 4;
    for (int channel = 0; channel < 4; channel++) {
        for (uint32_t left = width; left;) {
            const uint32_t code = *at < file.size ? file.data[*at] : 0;
            const uint32_t count = code > 128 ? code - 128 : code;
            *at += code > 128 ? 2 : 1 + count;
            if (count == 0 || count > left || *at > file.size) {
                return false;
            }
            left -= count;
        }
    }
    return true;
}

bool tern_hdr_check(Bytes file)
{
    ImageHeader header = {0};
    size_t at = read_size_line(file, &header);
    if (header.width < LEAST_RUN_CODED_WIDTH || !starts_run_coded_row(file, at)) {
        return file.size - at >= (uint64_t)header.width * header.height * 4 ||
               tern_set_error("the .hdr file is cut off: it has too little data for %u x %u pixels", header.width,
                              header.height);
    }
    for (uint32_t row = 0; row < header.height; row++) {
        if (!skip_row(file, header.width, &at)) {
            return tern_set_error("the .hdr file is damaged or cut off in row %u", row);
        }
    }
    return true;
}
