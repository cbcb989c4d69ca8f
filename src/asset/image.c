#include "image.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

static bool starts_with(Bytes file, const char *magic)
{
    return file.size >= strlen(magic) && memcmp(file.data, magic, strlen(magic)) == 0;
}

bool tern_refuse_lfs_pointer(Bytes file)
{
    return !starts_with(file, "version https://git-lfs") ||
           tern_set_error("this is a Git LFS pointer, not the file itself; run `git lfs pull`");
}

static bool refuse_other_file(Bytes file)
{
    static const struct {
        const char *magic, *name;
    } others[] = {{"GIF8", "GIF"}, {"RIFF", "WebP"}, {"DDS ", "DDS"},     {"\xabKTX", "KTX"},
                  {"II*", "TIFF"}, {"8BPS", "PSD"},  {"v/1\1", "OpenEXR"}};
    for (size_t i = 0; i < TERN_COUNT(others); i++) {
        if (starts_with(file, others[i].magic)) {
            return tern_set_error("not a PNG, JPEG, BMP or Radiance .hdr image; it looks like %s", others[i].name);
        }
    }
    if (starts_with(file, "\x89PNG\n") || starts_with(file, "\x89PNG\r\r") || starts_with(file, "\x89PNG\r\n\x1a\r")) {
        return tern_set_error("the PNG is damaged: its line ends were changed as if it were text");
    }
    return tern_refuse_lfs_pointer(file) &&
           tern_set_error("%s", file.size ? "not a PNG, JPEG, BMP or Radiance .hdr image" : "the file is empty");
}

bool tern_image_read_header(Bytes file, ImageHeader *header)
{
    *header = (ImageHeader){0};
    if (file.size > IMAGE_MAX_FILE_BYTES) {
        return tern_set_error("its %zu bytes are more than the limit of %d", file.size, IMAGE_MAX_FILE_BYTES);
    }
    if (starts_with(file, "\x89PNG\r\n\x1a\n")) {
        return tern_png_read_header(file, header);
    }
    if (starts_with(file, "\xff\xd8\xff")) {
        return tern_jpeg_read_header(file, header);
    }
    if (starts_with(file, "#?RADIANCE\n") || starts_with(file, "#?RGBE\n")) {
        return tern_hdr_read_header(file, header);
    }
    return starts_with(file, "BM") ? tern_bmp_read_header(file, header) : refuse_other_file(file);
}

uint64_t tern_image_decoded_bytes(const ImageHeader *header)
{
    return (uint64_t)header->width * header->height *
           (header->format == IMAGE_HDR ? sizeof(TernColor) : sizeof(TernColor8));
}

bool tern_image_check_limits(const ImageHeader *header)
{
    if (header->width > IMAGE_MAX_SIDE || header->height > IMAGE_MAX_SIDE ||
        tern_image_decoded_bytes(header) > IMAGE_MAX_DECODED_BYTES) {
        return tern_set_error("%u x %u pixels are past the limit of %d a side and %d MiB decoded", header->width,
                              header->height, IMAGE_MAX_SIDE, IMAGE_MAX_DECODED_BYTES >> 20);
    }
    return true;
}

static TernImageData *decode_checked(Bytes file, const ImageHeader *header)
{
    const bool hdr = header->format == IMAGE_HDR;
    int width = 0, height = 0, channels = 0;
    void *pixels = hdr ? (void *)stbi_loadf_from_memory(file.data, (int)file.size, &width, &height, &channels, 4)
                       : (void *)stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4);
    if (!pixels || (uint32_t)width != header->width || (uint32_t)height != header->height) {
        const char *reason = pixels ? "two sizes" : stbi_failure_reason();
        tern_set_error("the image is damaged (%s)", reason ? reason : "bad data");
        stbi_image_free(pixels);
        return NULL;
    }
    // libstb's memory does not come from the engine's allocator, so it is not handed on.
    const size_t size = (size_t)tern_image_decoded_bytes(header);
    TernImageData *image = tern_try_alloc(1, sizeof *image + size);
    if (image) {
        void *copy = memcpy(image + 1, pixels, size);
        *image = (TernImageData){header->width, header->height, hdr ? NULL : copy, hdr ? copy : NULL};
    }
    stbi_image_free(pixels);
    return image;
}

TernImageData *tern_image_decode(Bytes file, const ImageHeader *header)
{
    Pool pool = {0};
    bool sound = false;
    switch (header->format) {
    case IMAGE_PNG:
        sound = tern_png_unpack(&file, header, &pool);
        break;
    case IMAGE_JPEG:
        sound = tern_jpeg_check(file);
        break;
    case IMAGE_HDR:
        sound = tern_hdr_check(file);
        break;
    case IMAGE_BMP:
        sound = tern_bmp_check(file, header);
        break;
    }
    TernImageData *image = sound ? decode_checked(file, header) : NULL;
    tern_pool_free(&pool);
    return image;
}

TernImageData *tern_image_data_parse(const char *name, const void *bytes, size_t size)
{
    const Bytes file = {bytes, size};
    ImageHeader header;
    const bool fits = tern_image_read_header(file, &header) && tern_image_check_limits(&header);
    TernImageData *image = fits ? tern_image_decode(file, &header) : NULL;
    if (!image) {
        tern_set_error("%s: %s", name, tern_error());
    }
    return image;
}

TernImageData *tern_image_data_load(const TernFiles *files, const char *path)
{
    size_t size = 0;
    void *bytes = tern_files_read(files, path, IMAGE_MAX_FILE_BYTES, &size);
    TernImageData *image = bytes ? tern_image_data_parse(path, bytes, size) : NULL;
    tern_free(bytes);
    return image;
}

void tern_image_data_destroy(TernImageData *image)
{
    tern_free(image);
}

static void append_bytes(void *user, void *bytes, int size)
{
    TernText *out = user;
    const size_t start = out->count;
    tern_array_resize(out, start + (size_t)size);
    memcpy(out->items + start, bytes, (size_t)size);
}

void *tern_image_data_encode_png(const TernImageData *image, size_t *size)
{
    TERN_ASSERT(image->pixels && image->width && image->height, "a PNG needs 8-bit `pixels` and a size above zero");
    if (!tern_image_check_limits(&(ImageHeader){IMAGE_PNG, image->width, image->height})) {
        return NULL;
    }
    TernText out = {0};
    if (!stbi_write_png_to_func(append_bytes, &out, (int)image->width, (int)image->height, 4, image->pixels, 0)) {
        tern_set_error("out of memory for a PNG of %u x %u pixels", image->width, image->height);
        tern_array_free(&out);
    }
    *size = out.count;
    return out.items;
}

bool tern_image_data_save_png(const TernImageData *image, const char *path)
{
    size_t size = 0;
    void *bytes = tern_image_data_encode_png(image, &size);
    const bool ok =
        bytes ? tern_file_save(path, bytes, size) : tern_set_error("%s: cannot write: %s", path, tern_error());
    tern_free(bytes);
    return ok;
}
