#include "notices.h"

#include "../view/words.h"
#include "parts.h"

void tomb_notify(TernWorld *world, const char *text)
{
    tern_notify(tern_edit_resource(world, TernNotices), tomb_say(world, text).text);
}

bool tomb_notices_setup(TernApp *app)
{
    const TernBoxStyle box = {
        .color = {16, 13, 10, 230}, .radius = 4, .border = 1, .border_color = tern_color8_fade(TOMB_GOLD, 0.5f)};
    return tern_app_add_feature(app, tern_notices_feature(),
                                &TERN_VALUE(TernNotices, .size = 19, .color = TOMB_CREAM, .box = box, .top = 21.6f));
}
