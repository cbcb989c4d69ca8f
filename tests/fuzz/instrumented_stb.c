// The installed libstb's decoder, compiled here so that the fuzzer and the sanitizer see inside it.
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
