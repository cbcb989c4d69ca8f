// The passport's list of saves.
#include "screens.h"

#include <stdio.h>
#include <tern/save/game.h>
#include <time.h>

void tomb_read_slots(const TernWorld *world, TombPassport *passport)
{
    for (int i = 0; i < TOMB_SLOTS; i++) {
        TombSlotCard *card = &passport->slots[i];
        card->exists = tern_slot_exists(world, tomb_slot_name(world, i).text);
        card->readable = card->exists && tomb_slot_describe(world, i, &card->info);
    }
}

static TombLine date_of(const TernWorld *world, int64_t nanoseconds)
{
    const time_t when = (time_t)(nanoseconds / 1000000000);
    struct tm local = {0};
    localtime_r(&when, &local);
    char month[16], day[16], clock[32];
    snprintf(month, sizeof month, "%02d", local.tm_mon + 1);
    snprintf(day, sizeof day, "%02d", local.tm_mday);
    snprintf(clock, sizeof clock, "%02d:%02d", local.tm_hour, local.tm_min);
    return tomb_say(world, "{year}-{month}-{day} {time}", ("year", .number = local.tm_year + 1900),
                    ("month", .text = month), ("day", .text = day), ("time", .text = clock));
}

// Loading suggests the newest. Saving suggests the first that is empty, or else the oldest.
static int suggestion(const TombPassport *passport, bool to_save)
{
    int best = TOMB_NONE;
    int64_t best_age = 0;
    for (int i = to_save; i < TOMB_SLOTS; i++) {
        const TombSlotCard *card = &passport->slots[i];
        const int64_t written = card->readable ? card->info.modified_ns : card->exists ? 0 : -1;
        if (best == TOMB_NONE || (to_save ? written < best_age : written > best_age)) {
            best = i;
            best_age = written;
        }
    }
    return best;
}

static void add_detail(TernUi *ui, const char *text, TernColor8 color)
{
    tern_ui_next(ui, .verbatim = true, .text_size = 15, .color = color, .align = TERN_ALIGN_END);
    tern_ui_label(ui, text);
}

int tomb_list_slots(TernWorld *world, const TombPassport *passport, bool to_save)
{
    TernUi *ui = tern_edit_resource(world, TernUi);
    const int suggested = suggestion(passport, to_save);
    int chosen = TOMB_NONE;
    tern_ui_grid(ui, 5);
    for (int i = to_save; i < TOMB_SLOTS; i++) {
        const TombSlotCard *card = &passport->slots[i];
        char number[16];
        snprintf(number, sizeof number, "%d", i);
        add_detail(ui, i ? number : tomb_say(world, "Quick").text, ui->theme.quiet_text);
        const TombLine title = card->readable ? tomb_say(world, card->info.title)
                               : card->exists ? tomb_say(world, "Cannot be read")
                                              : tomb_say(world, "Empty");
        tern_ui_next(ui, .grow = true, .verbatim = true, .text_size = 18, .height = 38,
                     .disabled = !to_save && !card->exists, .id = (uint32_t)(1 + i + to_save * TOMB_SLOTS),
                     .focus = i == suggested);
        chosen = tern_ui_button(ui, title.text) ? i : chosen;
        add_detail(ui, card->readable ? tomb_clock(card->info.tally.time.value).text : "", ui->theme.text);
        tern_ui_next(ui, .width = 4);
        tern_ui_space(ui);
        add_detail(ui, card->readable ? date_of(world, card->info.modified_ns).text : "", ui->theme.quiet_text);
    }
    tern_ui_end(ui);
    return chosen;
}
