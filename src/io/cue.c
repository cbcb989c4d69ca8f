#include "cue.h"
#include "letter_case.h"
#include "stream.h"

#include <string.h>

#define BLANKS " \t\x1a" // MS-DOS ends a text file with the last of these.

typedef struct Parser {
    CueSheet *sheet;
    uint32_t line;
    // The latest FILE, and the latest INDEX in it.
    const char *file;
    uint32_t file_line;
    bool raw;
    uint64_t sector, offset;
    uint32_t sector_size; // From that index on; 0 before the first.
    uint32_t track_sector_size;
} Parser;

static bool is_word(const char *word, const char *capitals)
{
    return tern_same_letters(word, capitals, strlen(capitals) + 1);
}

bool tern_cue_recognise(const char *text)
{
    for (const char *line = text; *line; line += strcspn(line, "\n")) {
        line += strspn(line, BLANKS "\n");
        const size_t size = strcspn(line, BLANKS "\"\n");
        if ((size == 4 && tern_same_letters(line, "FILE", 4)) || (size == 5 && tern_same_letters(line, "TRACK", 5))) {
            return true;
        }
    }
    return false;
}

static char *next_word(char **rest)
{
    char *word = *rest + strspn(*rest, BLANKS), *end = word + strcspn(word, BLANKS);
    *rest = end + (*end != '\0');
    *end = '\0';
    return word;
}

static bool read_number(const char **text, char then, uint32_t *number)
{
    const size_t digits = strspn(*text, "0123456789");
    *number = 0;
    if (digits == 0 || digits > 6 || (*text)[digits] != then) {
        return false;
    }
    for (size_t i = 0; i < digits; i++) {
        *number = *number * 10 + (uint32_t)((*text)[i] - '0');
    }
    *text += digits + (then != '\0');
    return true;
}

static bool read_file(Parser *parser, char *rest)
{
    char *name = rest + strspn(rest, BLANKS), *end = NULL;
    if (*name == '"') {
        end = strrchr(++name, '"');
    } else {
        // An unquoted name may have spaces, so the kind is the last word.
        for (char *at = name; *at;) {
            char *gap = at + strcspn(at, BLANKS);
            at = gap + strspn(gap, BLANKS);
            end = *at ? gap : end;
        }
    }
    if (!end || end == name) {
        return tern_set_error("expected FILE \"name\" BINARY");
    }
    *end++ = '\0';
    const char *kind = next_word(&end);
    if (!*kind || is_word(kind, "MOTOROLA")) {
        return tern_set_error(*kind ? "big-endian (MOTOROLA) files are not supported"
                                    : "expected FILE \"name\" BINARY");
    }
    parser->file = name;
    parser->file_line = parser->line;
    parser->raw = is_word(kind, "BINARY");
    parser->sector = parser->offset = parser->sector_size = 0;
    return true;
}

static bool last_track_has_start(const CueSheet *sheet)
{
    const CueTrack *last = sheet->count ? &sheet->tracks[sheet->count - 1] : NULL;
    return !last || last->file || tern_set_error("track %u has no INDEX 01", last->number);
}

static bool read_track(Parser *parser, char *rest)
{
    static const struct {
        const char *name;
        uint32_t sector_size;
    } modes[] = {{"AUDIO", RAW_SECTOR},       {"MODE1/2352", RAW_SECTOR},  {"MODE2/2352", RAW_SECTOR},
                 {"MODE1/2048", DATA_SECTOR}, {"MODE2/2048", DATA_SECTOR}, {"MODE2/2336", 2336}};
    CueSheet *sheet = parser->sheet;
    const char *digits = next_word(&rest), *mode = next_word(&rest);
    uint32_t number = 0;
    if (!parser->file) {
        return tern_set_error("a TRACK comes before any FILE");
    }
    if (!read_number(&digits, '\0', &number) || number < 1 || number > MAX_TRACKS) {
        return tern_set_error("a track's number must be from 1 to %d", MAX_TRACKS);
    }
    if (sheet->count && number <= sheet->tracks[sheet->count - 1].number) {
        return tern_set_error("track %u follows track %u", number, sheet->tracks[sheet->count - 1].number);
    }
    for (size_t i = 0; i < TERN_COUNT(modes); i++) {
        if (is_word(mode, modes[i].name)) {
            if (!last_track_has_start(sheet)) {
                return false;
            }
            sheet->tracks[sheet->count++] = (CueTrack){.number = number, .audio = i == 0, .end = CUE_TO_THE_END};
            parser->track_sector_size = modes[i].sector_size;
            return true;
        }
    }
    return tern_set_error("unknown mode \"%.40s\"; expected AUDIO, MODE1/2352, MODE1/2048 or MODE2/2352", mode);
}

static bool read_index(Parser *parser, char *rest)
{
    CueSheet *sheet = parser->sheet;
    const char *digits = next_word(&rest), *time = next_word(&rest);
    uint32_t number = 0, minutes = 0, seconds = 0, frames = 0;
    if (!read_number(&digits, '\0', &number) || !read_number(&time, ':', &minutes) ||
        !read_number(&time, ':', &seconds) || !read_number(&time, '\0', &frames) || seconds >= 60 || frames >= 75) {
        return tern_set_error("expected INDEX 01 mm:ss:ff, with seconds below 60 and frames below 75");
    }
    if (!sheet->count) {
        return tern_set_error("an INDEX comes before any TRACK");
    }
    const uint64_t sector = ((uint64_t)minutes * 60 + seconds) * 75 + frames;
    if (sector < parser->sector) {
        return tern_set_error("this INDEX lies before the one above it");
    }
    // Tracks of one file may differ in their sectors' size.
    parser->offset +=
        (sector - parser->sector) * (parser->sector_size ? parser->sector_size : parser->track_sector_size);
    parser->sector = sector;
    parser->sector_size = parser->track_sector_size;

    CueTrack *track = &sheet->tracks[sheet->count - 1];
    if (sheet->count > 1 && track[-1].file == parser->file && track[-1].end == CUE_TO_THE_END) {
        track[-1].end = parser->offset;
    }
    if (number == 1) {
        if (track->file) {
            return tern_set_error("track %u has a second INDEX 01", track->number);
        }
        track->file = parser->file;
        track->file_line = parser->file_line;
        track->line = parser->line;
        track->raw = parser->raw;
        track->start = parser->offset;
    }
    return true;
}

static bool read_line(Parser *parser, char *line)
{
    line += strspn(line, BLANKS);
    if (tern_same_letters(line, "FILE\"", 5)) {
        return read_file(parser, line + 4);
    }
    const char *command = next_word(&line);
    if (is_word(command, "FILE")) {
        return read_file(parser, line);
    }
    if (is_word(command, "TRACK")) {
        return read_track(parser, line);
    }
    return !is_word(command, "INDEX") || read_index(parser, line);
}

bool tern_cue_parse(const char *name, char *text, CueSheet *sheet)
{
    Parser parser = {.sheet = sheet};
    sheet->count = 0;
    bool ok = true;
    for (char *line = text, *next = NULL; ok && *line; line = next) {
        char *end = line + strcspn(line, "\n");
        next = end + (*end != '\0');
        *end = '\0';
        parser.line++;
        ok = read_line(&parser, line);
    }
    ok = ok && last_track_has_start(sheet) && (sheet->count || tern_set_error("the sheet has no TRACK"));
    return ok || tern_set_error("%s:%u: %s", name, parser.line, tern_error());
}
