// The built-in fonts. The assembler reads them, since as C arrays they would take longer to compile than the module.
#include "built_in.h"

#ifdef __APPLE__
#define BEGIN_DATA ".const_data\n"
#define END_DATA ".text\n"
#else
#define BEGIN_DATA ".pushsection .rodata\n"
#define END_DATA ".popsection\n"
#endif

#define FONT(name, file)                                                                                           \
    __asm__(BEGIN_DATA ".balign 16\n" #name ":\n.incbin \"" FONT_FOLDER "/" file "\"\n" #name "_end:\n" END_DATA); \
    extern const char name[] __asm__(#name) __attribute__((visibility("hidden")));                                 \
    extern const char name##_end[] __asm__(#name "_end") __attribute__((visibility("hidden")))

FONT(tern_regular_font, "DejaVuSans.ttf");
FONT(tern_bold_font, "DejaVuSans-Bold.ttf");

const void *tern_built_in_font(bool bold, size_t *size)
{
    const char *start = bold ? tern_bold_font : tern_regular_font;
    *size = (uintptr_t)(bold ? tern_bold_font_end : tern_regular_font_end) - (uintptr_t)start;
    return start;
}
