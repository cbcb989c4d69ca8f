#ifndef TOMB_JSON5_H
#define TOMB_JSON5_H

#include <jansson.h>
#include <tern/io/files.h>

enum {
    TOMB_JSON_MAX_BYTES = 4 << 20
};

/// Reads JSON that may have comments, trailing commas, bare keys, single quotes and JSON5's numbers. Release it with
/// json_decref. Returns null and sets tern_error(), which names the file and the line.
json_t *tomb_json5_load(const TernFiles *files, const char *path);

#endif
