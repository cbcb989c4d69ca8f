// CUE sheets: which parts of which files are a disc's tracks.
#ifndef TERN_IO_CUE_H
#define TERN_IO_CUE_H

#include <tern/core.h>

enum {
    MAX_TRACKS = 99,
    MAX_CUE_BYTES = 1 << 20,
};

#define CUE_TO_THE_END UINT64_MAX

typedef struct CueTrack {
    const char *file;    // As written; it points into the sheet's text. Tracks of one FILE have the same pointer.
    uint64_t start, end; // Bytes of its sectors in that file.
    uint32_t number, file_line, line;
    bool audio;
    bool raw; // The file is BINARY, and not a sound file.
} CueTrack;

typedef struct CueSheet {
    CueTrack tracks[MAX_TRACKS];
    size_t count;
} CueSheet;

// Whether some line of the text is a FILE or TRACK command.
bool tern_cue_recognise(const char *text);
// Cuts `text` up. The error starts with `name` and the line.
bool tern_cue_parse(const char *name, char *text, CueSheet *sheet);

#endif
