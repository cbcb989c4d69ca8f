// Any bytes as a CUE sheet, beside an image and two sound files.
#include "io/packers.h"
#include "mounted.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char wav[4 * RAW] = "RIFF....WAVEfmt \x10\0\0\0\1\0\2\0\x44\xac\0\0\x10\xb1\2\0\4\0\x10\0data....";
    static TernText volume, image;
    if (!image.count) {
        pack_iso(&volume, (Packed[]){{.path = "A.TXT;1", "a"}, {0}});
        pack_sectors(&image, &volume, RAW, 16);
        pack_bytes(&image, NULL, 100 * RAW);
    }
    check_mount((TernEmbeddedFile[]){{"fuzz", data, size},
                                     {"GAME.GOG", image.items, image.count},
                                     {"both.wav", wav, sizeof wav},
                                     {"music/02.mp3", "OggS", 4},
                                     {0}});
    return 0;
}
