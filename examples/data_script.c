// A data script fills a reflected struct, and may use loops and functions to do so.
#include <stdio.h>
#include <tern/script.h>

TERN_ENUM(Weather, WEATHER_CLEAR, WEATHER_RAIN);
#define TERN_DEFAULTS_Level (.wolves = 1)
TERN_STRUCT(Level, (char, file, 32), (Weather, weather), (int, wolves));
TERN_STRUCT(Campaign, (TernString, title), list(Level, levels));

static const char source[] =
    "local levels = { { file = 'camp.glb' } }\n"
    "for i = 1, 3 do\n"
    "    table.insert(levels, { file = 'pass' .. i .. '.glb', weather = 'rain', wolves = 2 * i })\n"
    "end\n"
    "return { title = 'Over the Hills', levels = levels }\n";

int main(void)
{
    TernWorld *world = tern_world_create();
    Campaign campaign = {0};
    // Without `.source` it reads the file.
    const TernScriptDesc script = {.path = "campaign.lua", .source = source};
    const bool read = tern_script_read_data(world, NULL, &script, TERN_TYPE(Campaign), &campaign);
    puts(read ? tern_string_get(world, campaign.title) : tern_error());
    for (size_t i = 0; i < tern_list_count(&campaign.levels); i++) {
        const Level *level = &tern_list_items(world, &campaign.levels)[i];
        printf("%s: %d wolves%s\n", level->file, level->wolves, level->weather == WEATHER_RAIN ? ", rain" : "");
    }
    tern_world_destroy(world);
    return read ? 0 : 1;
}
