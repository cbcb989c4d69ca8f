// Texts that are put together for one frame.
#include "parts.h"

#include <string.h>

const char *launcher_fill_with(Launcher *launcher, const char *pattern, const TernPlaceholder *values, size_t count)
{
    char text[2 * TERN_LOG_MESSAGE_SIZE];
    tern_fill_placeholders(text, sizeof text, tern_tr(launcher->words, pattern), values, count);
    return tern_hud_format(launcher->hud, "%s", text);
}

const char *launcher_contents(Launcher *launcher, const Imported *imported)
{
    const struct {
        int count;
        const char *one, *many;
    } parts[] = {{imported->levels, "{n} level", "{n} levels"},
                 {imported->cutscenes, "{n} cutscene", "{n} cutscenes"},
                 {imported->films, "{n} film", "{n} films"},
                 {imported->tracks, "{n} music track", "{n} music tracks"},
                 {imported->textures, "{n} texture", "{n} textures"}};
    const char *text = "";
    for (size_t i = 0; i < TERN_COUNT(parts); i++) {
        char part[NAME_ROOM];
        tern_fill(part, sizeof part, tern_tr_plural(launcher->words, parts[i].one, parts[i].many, parts[i].count),
                  ("n", .number = parts[i].count));
        text = parts[i].count ? tern_hud_format(launcher->hud, "%s%s%s", text, text[0] ? ", " : "", part) : text;
    }
    return text;
}

const char *launcher_shorten(Launcher *launcher, const char *text, float size, bool bold, float width)
{
    const TernTextStyle style = TERN_VALUE(TernTextStyle, .size = size, .bold = bold);
    const TernTextLayout *layout = tern_text_layout(launcher->hud, text, &style);
    if (layout->size.x <= width) {
        return text;
    }
    const float room = tern_max(width - 1.5f * size, 0);
    const size_t kept = tern_text_hit(layout, (TernVec2){layout->right_to_left ? layout->size.x - room : room, 0});
    return tern_hud_format(launcher->hud, "%.*s…", (int)kept, text);
}
