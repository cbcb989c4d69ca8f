#include <tern/platform.h>

// A size that cannot be is refused before any display is looked for.
int main(void)
{
    if (tern_window_create(&(TernWindowDesc){.width = -1, .height = -1})) {
        return 1;
    }
    tern_log(TERN_LOG_INFO, "no window: %s", tern_error());
    return 0;
}
