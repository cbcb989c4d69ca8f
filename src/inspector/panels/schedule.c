// The panel of the schedule: one frame thread by thread, and each system's time.
#include "panels.h"

#include <stdlib.h>
#include <string.h>

static Ink hue_ink(float hue)
{
    const TernColor8 color = tern_color_pack(tern_color_from_hsv(hue, 0.5f, 0.85f));
    return (Ink)color.r << 24 | (Ink)color.g << 16 | (Ink)color.b << 8 | 0xff;
}

static Ink thread_ink(int thread)
{
    return hue_ink(0.6f + 0.382f * (float)thread);
}

static void show_lanes(Inspector *inspector, TernRect *area)
{
    Kit *kit = &inspector->kit;
    const Profile *profile = &inspector->profile;
    uint64_t start = UINT64_MAX, end = 0, busy[PROFILE_THREADS] = {0};
    for (size_t i = 0; i < profile->shown.count; i++) {
        const Stretch stretch = profile->shown.items[i];
        start = TERN_MIN(start, stretch.start);
        end = TERN_MAX(end, stretch.end);
        busy[stretch.thread] += stretch.end - stretch.start;
    }
    const float height = tern_clamp(tern_floor(96 / (float)TERN_MAX(profile->thread_count, 1)), 6, 18);
    TernRect lanes = rect_inset(cut_top(area, height * (float)profile->thread_count + 6), PAD, 3);
    TernRect names = cut_left(&lanes, 64), totals = cut_right(&lanes, 70);
    for (int thread = 0; thread < profile->thread_count; thread++) {
        const TernRect name = cut_top(&names, height), total = cut_top(&totals, height);
        tern_kit_fill(kit, (TernRect){lanes.x, name.y, lanes.width, height - 1}, INK_WELL, 0);
        if (height >= 12) {
            tern_kit_text(kit, name, thread ? tern_hud_format(kit->hud, "worker %d", thread) : "main",
                          thread_ink(thread), TEXT_SMALL);
            tern_kit_text(kit, total, tern_kit_decimal(kit, "%.2f ms", (double)busy[thread] * 1e-6), INK_QUIET,
                          TEXT_SMALL | TEXT_RIGHT);
        }
    }
    const float scale = lanes.width / (float)TERN_MAX(end - start, 1);
    for (size_t i = 0; i < profile->shown.count; i++) {
        const Stretch stretch = profile->shown.items[i];
        const SystemTime *system = &profile->systems.items[stretch.system];
        const TernRect box = {lanes.x + (float)(stretch.start - start) * scale,
                              lanes.y + (float)stretch.thread * height,
                              tern_max((float)(stretch.end - stretch.start) * scale, 1), height - 1};
        tern_kit_fill(kit, box,
                      hue_ink((system->in_tick ? 0.05f : 0.5f) + 0.25f * tern_fract(0.382f * (float)stretch.system)),
                      0);
        if (box.width > 40 && height >= 12) {
            tern_kit_text(kit, rect_inset(box, 3, 0), system->name, INK_EDGE, TEXT_SMALL);
        }
        if (tern_kit_over(kit, box)) {
            const char *time = tern_kit_decimal(kit, "%.3f", (double)(stretch.end - stretch.start) * 1e-6);
            tern_kit_tip(kit, box, tern_hud_format(kit->hud, "%s: %s ms", system->name, time));
        }
    }
}

// Returns the room for the threads.
static TernRect show_cells(Kit *kit, TernRect row, const char *const cells[4], Ink ink)
{
    row = rect_inset(row, PAD, 0);
    const TernRect threads = cut_right(&row, row.width * 0.22f);
    cut_right(&row, 12);
    tern_kit_text(kit, cut_right(&row, 64), cells[3], INK_QUIET, TEXT_RIGHT);
    tern_kit_text(kit, cut_right(&row, 64), cells[2], ink, TEXT_RIGHT);
    tern_kit_text(kit, cut_left(&row, 104), cells[0], INK_QUIET, 0);
    // Where room is short, a system's own name says more than its feature's.
    const char *slash = tern_kit_measure(kit, cells[1], 0) > row.width ? strrchr(cells[1], '/') : NULL;
    tern_kit_text(kit, row, slash ? slash + 1 : cells[1], ink, 0);
    return threads;
}

static void show_system(Kit *kit, TernRect row, const SystemTime *system, float most, bool first_of_stage)
{
    const char *const cells[] = {first_of_stage ? system->stage : "", system->name,
                                 tern_kit_decimal(kit, "%.3f", system->mean),
                                 tern_kit_decimal(kit, "%.3f", system->peak)};
    tern_kit_fill(kit, row, tern_kit_over(kit, row) ? INK_HOVER : 0, 0);
    tern_kit_fill(kit, (TernRect){row.x, row.y, row.width, 1}, first_of_stage ? INK_HEADER : 0, 0);
    tern_kit_mark(kit, system->name, row);
    TernRect bar = rect_inset(show_cells(kit, row, cells, system->in_tick ? INK_TEXT : INK_FRAMES), 0, 6);
    const float scale = bar.width / most;
    const char *tip = system->in_tick ? "Each tick:" : "Each frame:";
    for (int thread = 0; thread < PROFILE_THREADS; thread++) {
        if (system->threads[thread] > 0) {
            tern_kit_fill(kit, cut_left(&bar, system->threads[thread] * scale), thread_ink(thread), 0);
            tip = tern_hud_format(kit->hud, "%s  %s ms on %s", tip,
                                  tern_kit_decimal(kit, "%.3f", system->threads[thread]),
                                  thread ? tern_hud_format(kit->hud, "worker %d", thread) : "main");
        }
    }
    tern_kit_tip(kit, row, tip);
}

static int by_time(const void *a, const void *b)
{
    const SystemTime *x = *(const SystemTime *const *)a, *y = *(const SystemTime *const *)b;
    return x->mean != y->mean ? (x->mean < y->mean) - (x->mean > y->mean) : (x > y) - (x < y);
}

void tern_inspector_schedule(Inspector *inspector, TernRect area)
{
    Kit *kit = &inspector->kit;
    const Profile *profile = &inspector->profile;
    tern_kit_fill(kit, area, INK_PANEL, 0);
    tern_kit_push_clip(kit, area);
    TernRect bar = rect_inset(cut_top(&area, ROW + 10), PAD - 2, 5);
    inspector->by_time ^=
        tern_kit_button(kit, cut_right(&bar, 100), "Slowest first", inspector->by_time ? BUTTON_ON : 0);
    cut_right(&bar, 6);
    tern_kit_search(kit, SEARCH_ENTITIES + 6, bar, inspector->system_search, sizeof inspector->system_search,
                    "Search systems and stages");
    show_lanes(inspector, &area);
    TernRect header = cut_top(&area, ROW);
    tern_kit_fill(kit, header, INK_HEADER, 0);
    cut_right(&header, 9);
    tern_kit_text(kit, show_cells(kit, header, (const char *const[]){"Stage", "System", "ms", "longest"}, INK_QUIET),
                  "Threads", INK_QUIET, 0);
    TERN_ARRAY(const SystemTime *) shown = {0};
    float most = 1e-6f;
    for (size_t i = 0; i < profile->systems.count; i++) {
        const SystemTime *system = &profile->systems.items[i];
        if (tern_text_matches(system->name, inspector->system_search) ||
            tern_text_matches(system->stage, inspector->system_search)) {
            tern_array_push(&shown, system);
            most = tern_max(most, system->mean);
        }
    }
    if (inspector->by_time && shown.count) {
        qsort((void *)shown.items, shown.count, sizeof *shown.items, by_time);
    }
    TernRect rows = tern_kit_begin_scroll(kit, &inspector->systems, area);
    for (size_t i = 0; i < shown.count; i++) {
        const TernRect row = cut_top(&rows, ROW - 2);
        if (tern_kit_shows(kit, row)) {
            show_system(kit, row, shown.items[i], most,
                        !i || inspector->by_time || row.y <= area.y ||
                            strcmp(shown.items[i]->stage, shown.items[i - 1]->stage) != 0);
        }
    }
    tern_kit_end_scroll(kit, &inspector->systems, (float)shown.count * (ROW - 2));
    tern_array_free(&shown);
    tern_kit_pop_clip(kit);
}
