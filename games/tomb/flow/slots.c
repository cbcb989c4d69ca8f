// Each game's save slots, and what they hold.
#include "flow.h"

#include "../game.h"

#include <tern/io.h>
#include <tern/save/value.h>

#include <stdio.h>
#include <string.h>

// The original and its expansion may share a folder, and two lone levels a name.
TombSlotName tomb_slot_name(const TernWorld *world, int number)
{
    const TombGame *game = tern_resource(world, TombGame);
    const char *folder = game->folder.id ? tern_asset_name(world, game->folder) : NULL;
    const char *last = folder ? strrchr(folder, '/') : NULL;
    char stem[48];
    snprintf(stem, sizeof stem, "%.47s", game->lone ? game->title : last ? last + 1 : "own");
    for (char *c = stem; *c; c++) {
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
        *c = strchr("abcdefghijklmnopqrstuvwxyz0123456789", *c) ? *c : '-';
    }
    const uint64_t hash = tern_hash_combine(tern_hash_text(game->title), game->lone ? game->folder.id : 0);
    TombSlotName name;
    snprintf(name.text, sizeof name.text, "%s-%06x-%d", stem, (unsigned)(hash & 0xffffff), number);
    return name;
}

bool tomb_slot_describe(const TernWorld *world, int number, TombSlotInfo *info)
{
    char *name = tern_text_format("%s.yaml", tomb_slot_name(world, number).text);
    char *path = tern_user_path(TERN_USER_SAVES, TOMB_TITLE, name);
    TernFileInfo file;
    TernYaml *save =
        path && tern_files_find(NULL, path, &file) ? tern_yaml_load(NULL, path, TERN_MAX_SAVE_BYTES) : NULL;
    const TernYaml *node = tern_yaml_get(tern_yaml_get(save, "resources"), "TombFlow");
    TombFlow flow = {0};
    const bool read = node && tern_value_read(NULL, node, TERN_TYPE(TombFlow), &flow);
    if (read) {
        *info = (TombSlotInfo){.phase = flow.phase, .tally = flow.tally, .modified_ns = file.modified_ns};
        memcpy(info->title, flow.title[0] ? flow.title : tern_resource(world, TombGame)->title, sizeof info->title);
    }
    tern_yaml_destroy(save);
    tern_free(path);
    tern_free(name);
    return read;
}
