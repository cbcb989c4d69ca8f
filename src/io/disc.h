// Disc images: a data track's files, and audio tracks as sound files.
#ifndef TERN_IO_DISC_H
#define TERN_IO_DISC_H

#include "contents.h"

// The 2,048-byte sectors of the ISO 9660 volume that lies between two offsets, however they are stored, as a new
// stream. Null if there is none.
TernFileStream *tern_disc_volume(TernFileStream *image, uint64_t start, uint64_t end);
// Adds the tracks of a CUE sheet, whose text it cuts up. The error starts with `path` and the line.
bool tern_disc_read_sheet(Contents *contents, const TernFiles *from, const char *path, char *text);

#endif
