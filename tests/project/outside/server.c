#include <stdio.h>
#include <tern/asset.h>

int main(void)
{
    // Reaches the engine's own dependencies, which a static link must be told about.
    if (tern_image_data_parse("junk.png", "junk", 4)) {
        return 1;
    }
#ifdef TERN_DEBUG
    const char *debug = "on";
#else
    const char *debug = "off";
#endif
    printf("sin 30 = %.3f, debug %s\n", tern_sin(TERN_DEGREES(30)), debug);
    return 0;
}
