// Any bytes either give an image or an error that names the file.
#include <string.h>
#include <tern/asset.h>
#include <tern/core.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TernImageData *image = tern_image_data_parse("fuzz", data, size);
    if (image) {
        TERN_ASSERT(image->width && image->height && !image->pixels != !image->hdr_pixels, "the image is not whole");
    } else {
        TERN_ASSERT(strncmp(tern_error(), "fuzz: ", 6) == 0, "the error names no file: %s", tern_error());
    }
    tern_image_data_destroy(image);
    return 0;
}
