/// Lua 5.4: scripts that declare components and systems, and data scripts. See docs/lua.md.
#ifndef TERN_SCRIPT_H
#define TERN_SCRIPT_H

#include <tern/app.h>
#include <tern/io/files.h>

enum {
    TERN_MAX_SCRIPT_BYTES = 4 << 20 ///< Of one file.
};

typedef struct TernScriptDesc {
    const char *path;      ///< Required. Its last part, without ".lua", is the script's name.
    const char *source;    ///< The text, in place of the file's.
    size_t memory;         ///< Most bytes that it may keep. Default 32 MiB.
    uint32_t instructions; ///< Most in one call of one of its functions, or in loading. Default 10 million.
} TernScriptDesc;

/// Runs a script, which is found as assets are, and adds what it declares: `tern_add_script(app, "game.lua")`. Call it
/// from `main` or from a simulation feature's set-up, after the features whose functions it uses; that feature then
/// owns it. Returns false and sets tern_error(), with file and line; like a mistake in the schedule, that is also
/// reported when the app starts.
#define tern_add_script(app, ...) tern_app_add_script((app), &(const TernScriptDesc){.path = __VA_ARGS__})
TERN_API bool tern_app_add_script(TernApp *app, const TernScriptDesc *desc);

/// Reads the script again, as happens unasked while TernAssetOptions.reload is set. The world stays as it is. Between
/// ticks and frames. Returns false, sets tern_error() and keeps the running version if the new one is faulty.
TERN_API bool tern_script_reload(TernApp *app, const char *name);

/// The error that has stopped the script or its frames, with its traceback; or null. Null `name` asks about every
/// script. Valid until the next tick, frame or reload. A system needs `write_world` for it.
TERN_API const char *tern_script_error(TernApp *app, const char *name);

/// Runs a data script and overwrites the fields of `value` that the table it returns gives, so start from defaults.
/// `world` holds the value's lists and strings and names its assets; it may be null for a value that has none. Null
/// `files` is the disk. Any thread that may use that world. Returns false, leaves the value as it was, and sets
/// tern_error(), which names the file, the line and any field.
TERN_API bool tern_script_read_data(TernWorld *world, const TernFiles *files, const TernScriptDesc *desc,
                                    const TernType *type, void *value);

/// For your own checks of what was read: sets tern_error() to "file:line: field: cause", and returns false. `field` is
/// as "steps[2].kind", counted from 1. It runs the script again to find the line.
TERN_API bool tern_script_fail_data(const TernFiles *files, const TernScriptDesc *desc, const char *field,
                                    const char *format, ...) TERN_PRINTF(4, 5);

/// "script": reloading, and the functions of the app and of vectors. A default feature.
TERN_API const TernFeature *tern_script_feature(void);

#endif
