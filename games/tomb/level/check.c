#include "level.h"

bool tomb_level_check(const char *name, TombLevelData *level, TombFindings *findings)
{
    *findings = (TombFindings){0};
    return level->rooms.count > 0 || tern_set_error("%s: the level has no rooms", name);
}
