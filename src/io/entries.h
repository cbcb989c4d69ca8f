// The files of a zip, 7z or rar archive or of an ISO 9660 volume. Errors leave out the archive's name.
#ifndef TERN_IO_ENTRIES_H
#define TERN_IO_ENTRIES_H

#include "contents.h"
#include "unpacker.h"

// Adds the stream's entries to `contents`, which has no archive yet and owns the stream.
bool tern_archive_read(Contents *contents, TernFileStream *stream, Packing packing);
// Any thread.
TernFileStream *tern_archive_open(Archive *archive, const Extent *extent);
// Accepts null.
void tern_archive_destroy(Archive *archive);

#endif
