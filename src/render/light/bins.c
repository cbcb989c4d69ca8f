#include "bins.h"

enum {
    COLUMNS = 32,
    ROWS = 24,
    SLICES = 32,
};

typedef struct Filler {
    Bins *bins;
    const BinLens *lens;
    float edges[SLICES + 1]; // The depths between slices.
} Filler;

static void prepend(Bins *bins, size_t head, size_t sphere)
{
    const BinNode old = bins->nodes.items[head];
    float next = 0;
    if (old.sphere >= 0) {
        next = (float)bins->nodes.count;
        tern_array_push(&bins->nodes, old);
    }
    bins->nodes.items[head] = (BinNode){(float)sphere, next};
}

// The cells, out of `count` across the picture, that a span covers anywhere between two widths of the frustum.
static void cells_of(TernInterval span, TernInterval half_width, int count, int *first, int *last)
{
    const float low = span.min / (span.min < 0 ? half_width.min : half_width.max);
    const float high = span.max / (span.max > 0 ? half_width.min : half_width.max);
    const float half = (float)count / 2;
    *first = (int)tern_clamp((low + 1) * half, 0, (float)count);
    *last = (int)tern_clamp((high + 1) * half + 1, 0, (float)count) - 1;
}

static float gap(float x, float low, float high)
{
    return tern_max(tern_max(low - x, x - high), 0);
}

static void add_to_slice(const Filler *filler, int slice, BinSphere sphere, size_t index)
{
    Bins *bins = filler->bins;
    const float front = filler->edges[slice], back = filler->edges[slice + 1];
    const float away = gap(sphere.center.z, front, back), square = sphere.radius * sphere.radius - away * away;
    if (square < 0) {
        return;
    }
    const TernVec2 size = filler->lens->half_size;
    const TernInterval scale = filler->lens->orthographic ? (TernInterval){1, 1} : (TernInterval){front, back};
    const TernInterval width = {size.x * scale.min, size.x * scale.max};
    const TernInterval height = {size.y * scale.min, size.y * scale.max};
    const float radius = tern_sqrt(square), x = sphere.center.x, y = -sphere.center.y;
    int row, last_row, column, last_column;
    for (cells_of((TernInterval){y - radius, y + radius}, height, bins->rows, &row, &last_row); row <= last_row;
         row++) {
        const float top = 2 * (float)row / (float)bins->rows - 1, bottom = top + 2 / (float)bins->rows;
        const float off =
            gap(y, top * (top < 0 ? height.max : height.min), bottom * (bottom > 0 ? height.max : height.min));
        const float reach = tern_sqrt(tern_max(square - off * off, 0));
        const int first_cell = BIN_FIRST_CELL + (slice * bins->rows + row) * bins->columns;
        cells_of((TernInterval){x - reach, x + reach}, width, bins->columns, &column, &last_column);
        for (; column <= last_column; column++) {
            prepend(bins, (size_t)first_cell + (size_t)column, index);
        }
    }
}

static bool lies_inside(const BinLens *lens, BinSphere sphere)
{
    const float front = sphere.center.z - sphere.radius, scale = lens->orthographic ? 1 : front;
    return front > lens->nearest && sphere.center.z + sphere.radius < lens->farthest &&
           tern_abs(sphere.center.x) + sphere.radius < lens->half_size.x * scale &&
           tern_abs(sphere.center.y) + sphere.radius < lens->half_size.y * scale;
}

static bool try_grid(Bins *bins, const BinLens *lens, const BinSphere *spheres, size_t count, float farthest)
{
    // Slices thicken with their depth, as cells widen, but the first is not wasted on a sliver.
    const float span = farthest - bins->nearest;
    const float growth = lens->orthographic ? 0.25f : tern_clamp(span / bins->nearest, 0.25f, 24);
    bins->stretch = growth / span;
    bins->slices_per_octave = (float)bins->slices / tern_log2(growth + 1);
    Filler filler = {bins, lens, {0}};
    for (int i = 0; i <= bins->slices; i++) {
        filler.edges[i] = bins->nearest + (tern_exp2((float)i / bins->slices_per_octave) - 1) / bins->stretch;
    }
    const size_t cells = (size_t)bins->columns * (size_t)bins->rows * (size_t)bins->slices;
    tern_array_resize(&bins->nodes, BIN_FIRST_CELL + cells);
    for (size_t i = 0; i < bins->nodes.count; i++) {
        bins->nodes.items[i] = (BinNode){-1, 0};
    }
    for (size_t i = count; i-- > 0 && bins->nodes.count <= BIN_MAX_NODES;) {
        for (int slice = 0; slice < bins->slices; slice++) {
            add_to_slice(&filler, slice, spheres[i], i);
        }
        if (!lies_inside(lens, spheres[i])) {
            prepend(bins, BIN_OUTSIDE, i);
        }
    }
    return bins->nodes.count <= BIN_MAX_NODES;
}

void tern_bins_fill(Bins *bins, const BinLens *lens, const BinSphere *spheres, size_t count)
{
    TERN_ASSERT(count < BIN_MAX_NODES / 64, "%zu spheres would not fit the coarsest grid", count);
    float nearest = lens->farthest, farthest = lens->nearest;
    for (size_t i = 0; i < count; i++) {
        nearest = tern_min(nearest, spheres[i].center.z - spheres[i].radius);
        farthest = tern_max(farthest, spheres[i].center.z + spheres[i].radius);
    }
    bins->nearest = tern_max(nearest, lens->nearest);
    farthest = tern_max(tern_min(farthest, lens->farthest), bins->nearest + tern_abs(bins->nearest) / 64 + 1e-9f);
    for (int shift = 0;; shift++) {
        bins->columns = COLUMNS >> shift;
        bins->rows = ROWS >> shift;
        bins->slices = SLICES >> shift;
        if (try_grid(bins, lens, spheres, count, farthest)) {
            return;
        }
    }
}
