// Reading a texture pack in either of the layouts of Glidos. Any thread.
#ifndef TOMB_GLIDOS_H
#define TOMB_GLIDOS_H

#include "../import/source.h"

enum {
    TOMB_PACK_MAX_TEXT_BYTES = 4 << 20,
    TOMB_PACK_MAX_PICTURES = 1 << 19, ///< Counting each time that a folder is mapped, and each member of a group.
    TOMB_PACK_MAX_LINKS = 8,          ///< In one chain.
};

/// The MD5 of a page's texels, in upper case.
typedef struct TombPageId {
    char text[33];
} TombPageId;

/// In texels; x1 and y1 are outside it.
typedef struct TombPageRect {
    uint16_t x0, x1, y0, y1;
} TombPageRect;

typedef struct TombPack {
    TernArena arena;
    const TernFiles *files; ///< Its source's.
    TernMap by_place;       ///< Indices into `pictures`.
    TERN_ARRAY(const char *) pictures;
    TERN_ARRAY(const char *) parts; ///< Every file that it needs, once.
    TombNotes faults;               ///< Each names a file and a line that was passed over.
} TombPack;

/// The source must outlive the pack, which has no pictures if the source holds none. Returns false and sets
/// tern_error() past a limit. Free it either way.
bool tomb_pack_read(TombPack *pack, const TombSource *source);
/// Opens the source and reads it. A pack with no pictures is an error too. Free both either way.
bool tomb_pack_open(TombPack *pack, TombSource *source, const char *path);
void tomb_pack_free(TombPack *pack);

TombPageId tomb_page_id(const void *texels);
/// The image for exactly that rectangle, among the pack's files, or null.
const char *tomb_pack_picture(const TombPack *pack, const TombPageId *page, TombPageRect rect);

#endif
