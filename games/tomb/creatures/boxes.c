#include "boxes.h"

#include <string.h>

enum {
    FIRST_LINK = 0x3fff,
    BLOCKED = 0x4000,
    BLOCKABLE = 0x8000,
    LAST_LINK = 0x8000,
    ZONE_SETS = 3,
    SHORT_QUEUE = 4096, // It fits the stack, and any level of the original game.
};

// Some files store the first point past a box, and some the last point in it.
static int32_t last_point(int32_t low, int32_t stored)
{
    return stored > low && (stored & 1023) == 0 ? stored - 1 : TERN_MAX(stored, low);
}

TombRect tomb_box_rect(const TombLevelData *data, int32_t box)
{
    const TombBox *own = &data->boxes.items[box];
    return (TombRect){{own->min_x, own->min_z},
                      {last_point(own->min_x, own->max_x), last_point(own->min_z, own->max_z)}};
}

int32_t tomb_box_zone(const TombLevelData *data, const TombGait *gait, bool flipped, int32_t box)
{
    const size_t at = (size_t)data->boxes.count * (gait->zones + ZONE_SETS * flipped) + (size_t)box;
    return at < data->zones.count ? data->zones.items[at] : 0;
}

// The file's "blocked" of a blockable box is only how its door starts.
bool tomb_box_forbids(const TombLevelData *data, const TombGait *gait, int32_t box)
{
    const uint16_t link = data->boxes.items[box].link;
    return link & BLOCKABLE ? gait->bulky : link & BLOCKED;
}

bool tomb_can_step(const TombGait *gait, TombLength from, TombLength to)
{
    const int64_t down = (int64_t)to.value - from.value;
    return gait->element != TOMB_EARTH || (down <= gait->drop.value && -down <= gait->climb.value);
}

static bool is_barred(const TombSearch *search, int32_t box)
{
    return search->barred[box / 64] >> box % 64 & 1;
}

static void bar(TombSearch *search, int32_t box)
{
    search->barred[box / 64] |= (uint64_t)1 << box % 64;
}

static uint32_t box_count(const TombLevelData *data)
{
    return TERN_MIN(data->boxes.count, (uint32_t)TOMB_MOST_BOXES);
}

void tomb_search_begin(TombSearch *search, const TombLevelData *data, const TombGait *gait, bool flipped)
{
    search->data = data;
    search->gait = gait;
    search->flipped = flipped;
    memset(search->barred, 0, (box_count(data) + 63) / 64 * sizeof *search->barred);
}

void tomb_search_close(TombSearch *search, int32_t box)
{
    if (tomb_box_exists(search->data, box) && search->data->boxes.items[box].link & BLOCKABLE) {
        bar(search, box);
    }
}

static bool adjoin(TombRect a, TombRect b)
{
    const int64_t x = (int64_t)TERN_MIN(a.high[0], b.high[0]) + 1 - TERN_MAX(a.low[0], b.low[0]);
    const int64_t z = (int64_t)TERN_MIN(a.high[1], b.high[1]) + 1 - TERN_MAX(a.low[1], b.low[1]);
    return x >= 0 && z >= 0 && x + z > 0;
}

static bool can_enter(const TombSearch *search, int32_t zone, int32_t from, int32_t to)
{
    const TombLevelData *data = search->data;
    return tomb_box_exists(data, to) && !is_barred(search, to) &&
           tomb_box_zone(data, search->gait, search->flipped, to) == zone &&
           !tomb_box_forbids(data, search->gait, to) &&
           tomb_can_step(search->gait, (TombLength){data->boxes.items[from].floor},
                         (TombLength){data->boxes.items[to].floor}) &&
           adjoin(tomb_box_rect(data, from), tomb_box_rect(data, to));
}

typedef struct Visit {
    uint16_t box;
    uint16_t before; // The visit that led here.
} Visit;

// Breadth first from the box of visit 0. Returns the visit that reached `to`, or TOMB_NO_PATH.
static int32_t spread(TombSearch *search, Visit *queue, int32_t to)
{
    const TombLevelData *data = search->data;
    const int32_t zone = tomb_box_zone(data, search->gait, search->flipped, queue[0].box);
    bar(search, queue[0].box);
    for (int32_t head = 0, count = 1; head < count; head++) {
        const int32_t box = queue[head].box;
        const uint32_t first = data->boxes.items[box].link & FIRST_LINK;
        const uint32_t end = TERN_MIN(data->overlaps.count, first + TOMB_MOST_NEIGHBOURS);
        for (uint32_t i = first; i < end; i++) {
            const int32_t next = data->overlaps.items[i] & (LAST_LINK - 1);
            if (can_enter(search, zone, box, next)) {
                bar(search, next);
                queue[count++] = (Visit){(uint16_t)next, (uint16_t)head};
                if (next == to) {
                    return count - 1;
                }
            }
            if (data->overlaps.items[i] & LAST_LINK) {
                break;
            }
        }
    }
    return TOMB_NO_PATH;
}

static int32_t trace(const Visit *queue, int32_t last, int32_t *path, int32_t most)
{
    int32_t steps = 0;
    for (int32_t visit = last; visit > 0; visit = queue[visit].before) {
        steps++;
    }
    for (int32_t visit = last, step = steps - 1; visit > 0; visit = queue[visit].before, step--) {
        if (step < most) {
            path[step] = queue[visit].box;
        }
    }
    return steps;
}

int32_t tomb_search_path(TombSearch *search, int32_t from, int32_t to, int32_t *path, int32_t most)
{
    const TombLevelData *data = search->data;
    if (!tomb_box_exists(data, from) || !tomb_box_exists(data, to) ||
        tomb_box_zone(data, search->gait, search->flipped, from) !=
            tomb_box_zone(data, search->gait, search->flipped, to)) {
        return TOMB_NO_PATH;
    }
    if (from == to) {
        return 0;
    }
    Visit short_queue[SHORT_QUEUE];
    Visit *long_queue = box_count(data) > SHORT_QUEUE ? tern_realloc(NULL, box_count(data) * sizeof(Visit)) : NULL;
    Visit *queue = long_queue ? long_queue : short_queue;
    queue[0] = (Visit){(uint16_t)from, 0};
    const int32_t last = spread(search, queue, to);
    const int32_t steps = last == TOMB_NO_PATH ? TOMB_NO_PATH : trace(queue, last, path, most);
    tern_free(long_queue);
    return steps;
}
