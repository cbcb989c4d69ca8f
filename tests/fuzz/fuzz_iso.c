// Any bytes as a volume from its sector 16 on, in plain or raw sectors.
#include "io/packers.h"
#include "mounted.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char image[32 * RAW];
    const size_t stride = size % 2 ? RAW : SECTOR, start = 16 * stride + size % 2 * 16;
    memset(image, 0, sizeof image);
    for (size_t at = 0; at < TERN_MIN(size, 16 * SECTOR); at += SECTOR) {
        memcpy(image + start + at / SECTOR * stride, data + at, TERN_MIN(size - at, SECTOR));
    }
    check_mount((TernEmbeddedFile[]){{"fuzz", image, 32 * stride}, {0}});
    return 0;
}
