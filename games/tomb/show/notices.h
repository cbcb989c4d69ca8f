// Lines that show for a few seconds, over everything. They come with tomb_show_feature.
#ifndef TOMB_NOTICES_H
#define TOMB_NOTICES_H

#include <tern/app.h>

enum {
    TOMB_SHOWN_NOTICES = 3 ///< At a time. The oldest makes way.
};

TERN_STRUCT(TombNotice, (char, text, 640), (float, left));                         ///< Seconds.
TERN_RESOURCE(TombNotices, presentation, (TombNotice, lines, TOMB_SHOWN_NOTICES)); ///< The newest first.

/// Shows a line, translated if the catalogues have it. The system may write TombNotices and read TernUi.
void tomb_notify(TernWorld *world, const char *text);

#endif
