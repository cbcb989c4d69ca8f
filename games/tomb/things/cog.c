// Machinery that moves while it is on.
#include "contact.h"

const TombKind tomb_cog_kind = {.step = tomb_follow_trigger};
const TombKind tomb_moving_bar_kind = {.step = tomb_follow_trigger, .meet = tomb_stand_in_way};
