#include "glsl.h"

#include <stdlib.h>
#include <string.h>

typedef struct Version {
    const char *start, *end; ///< The directive without its line end; both null if there is none.
    int line, number;
    bool embedded;
} Version;

const char *tern_gl_shader_file(const char *name)
{
    const TernEmbeddedFile *file = tern_embedded_find(tern_gfx_shaders, name);
    TERN_ASSERT(file, "%s is not embedded; list it in src/gfx/CMakeLists.txt", name);
    return file->data;
}

static const char *skip_byte_order_mark(const char *text)
{
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

static const char *skip_space_and_comments(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n\f\v");
        const char *close = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
        if (close) {
            text = close + 2;
        } else if (strncmp(text, "//", 2) == 0) {
            text += strcspn(text, "\n");
        } else {
            return text;
        }
    }
}

static Version find_version(const char *source)
{
    const char *start = skip_space_and_comments(source);
    const char *word = *start == '#' ? start + 1 + strspn(start + 1, " \t") : "";
    if (strncmp(word, "version", 7) != 0) {
        return (Version){.line = 1, .number = 330};
    }
    const char *digits = word + 7 + strspn(word + 7, " \t");
    const char *profile = digits + strspn(digits, "0123456789");
    // A comment after the directive stays with the body, since it may run over several lines.
    Version version = {start, word + strcspn(word, "/\r\n"), 1, 0, false};
    version.number = profile > digits && profile - digits < 6 ? (int)strtol(digits, NULL, 10) : 0;
    version.embedded = version.number == 100 || strncmp(profile + strspn(profile, " \t"), "es", 2) == 0;
    for (const char *c = source; c < start; c++) {
        version.line += *c == '\n';
    }
    return version;
}

int tern_gl_glsl_version(const char *source)
{
    return find_version(skip_byte_order_mark(source)).number;
}

bool tern_gl_glsl_sets_point_size(const char *vertex, const char *prelude)
{
    return strstr(vertex, "gl_PointSize") || (prelude && strstr(prelude, "gl_PointSize"));
}

static void append_line_directive(TernText *out, Version version, int line, int string)
{
    // Before 330 the directive numbered its own line, not the next.
    tern_text_append(out, "#line %d %d\n", version.number < 330 && !version.embedded ? line - 1 : line, string);
}

void tern_gl_glsl_assemble(TernText *out, const char *source, const char *prelude, bool vertex)
{
    source = skip_byte_order_mark(source);
    const Version version = find_version(source);
    if (version.start) {
        tern_text_append(out, "%.*s\n", (int)(version.end - version.start), version.start);
    } else {
        tern_text_append(out, "#version 330 core\n");
    }
    tern_text_append(out, vertex ? "#define TERN_VERTEX_SHADER 1\n#define main tern_main\n"
                                 : "#define TERN_FRAGMENT_SHADER 1\n");
    if (prelude) {
        append_line_directive(out, version, 1, 1);
        tern_text_append(out, "%s\n", skip_byte_order_mark(prelude));
    }
    append_line_directive(out, version, version.line, 0);
    tern_text_append(out, "%s\n", version.end ? version.end : source);
    if (vertex) {
        // GL's rows run upward. Drawing everything mirrored puts the top of each picture in row 0.
        tern_text_append(out, "#undef main\nvoid main() { %stern_main(); gl_Position.y = -gl_Position.y; }\n",
                         tern_gl_glsl_sets_point_size(source, prelude) ? "gl_PointSize = 1.0; " : "");
    }
}

/// Reads Mesa's `0:12(5): `, NVIDIA's `0(12) : ` and the `ERROR: 0:12: ` of the others. Returns what follows, or null.
static const char *parse_place(const char *text, long *string, long *line)
{
    char *end = NULL;
    if (*text < '0' || *text > '9') {
        return NULL;
    }
    *string = strtol(text, &end, 10);
    if ((*end != ':' && *end != '(') || end[1] < '0' || end[1] > '9') {
        return NULL;
    }
    *line = strtol(end + 1, &end, 10);
    end += strspn(end, "()0123456789 ");
    return *end == ':' ? end + 1 + strspn(end + 1, " ") : NULL;
}

void tern_gl_glsl_explain(TernText *out, const char *log, const char *label, const char *stage)
{
    for (log += strspn(log, "\r\n"); *log; log += strspn(log, "\r\n")) {
        const char *end = log + strcspn(log, "\r\n");
        const bool error = strncmp(log, "ERROR: ", 7) == 0, warning = strncmp(log, "WARNING: ", 9) == 0;
        const char *severity = error ? "error: " : "";
        severity = warning ? "warning: " : severity;
        long string = 0, line = 0;
        const char *message = parse_place(log + strlen(severity), &string, &line);
        tern_text_append(out, "%s%s.", out->count ? "\n" : "", label);
        if (message) {
            tern_text_append(out, "%s:%ld: %s%.*s", string == 1 ? "prelude" : stage, line, severity,
                             (int)(end - message), message);
        } else {
            tern_text_append(out, "%s: %.*s", stage, (int)(end - log), log);
        }
        log = end;
    }
}

static bool is_name_character(char c)
{
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

const char *tern_gl_glsl_token(const char *text, size_t *length)
{
    text = skip_space_and_comments(text);
    *length = 0;
    while (is_name_character(text[*length])) {
        ++*length;
    }
    *length += *length == 0 && *text;
    return text;
}

/// The first line that has this name outside comments, or 0.
static int line_of_name(const char *source, const char *name, size_t length)
{
    size_t word = 0;
    for (const char *at = tern_gl_glsl_token(source, &word); word; at = tern_gl_glsl_token(at + word, &word)) {
        if (word == length && strncmp(at, name, length) == 0) {
            int line = 1;
            for (const char *c = source; c < at; c++) {
                line += *c == '\n';
            }
            return line;
        }
    }
    return 0;
}

void tern_gl_glsl_explain_link(TernText *out, const char *log, const char *label, const char *vertex,
                               const char *fragment)
{
    tern_gl_glsl_explain(out, *log ? log : "it does not link", label, "link");
    // Linkers give no line, but quote the name that they object to.
    const char *name = log + strcspn(log, "`'\"");
    name += *name != '\0';
    size_t length = 0;
    while (is_name_character(name[length])) {
        length++;
    }
    const char *const sources[] = {vertex, fragment}, *const stages[] = {"vertex", "fragment"};
    for (int i = 0; length && i < 2; i++) {
        const int line = line_of_name(sources[i], name, length);
        if (line) {
            tern_text_append(out, "\n%s.%s:%d: note: `%.*s` first appears here", label, stages[i], line, (int)length,
                             name);
        }
    }
}
