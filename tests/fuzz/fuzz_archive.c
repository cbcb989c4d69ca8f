// Any bytes as a zip, 7z or rar archive.
#include "mounted.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_mount((TernEmbeddedFile[]){{"fuzz", data, size}, {0}});
    return 0;
}
