#include "restore.h"

#include "track.h"

#include <stdlib.h>

enum {
    FALSE_STEP = 26, // Of 255. A step up to this high between two flat runs is taken for a block's edge.
    TRUE_STEP = 44,  // From here on it is the picture's own, and between the two it is partly smoothed.
    MAX_REACH = 4,   // Half of the largest block.
    UNIT = 16,       // Sums are kept in sixteenths.
};

static uint8_t to_byte(int value)
{
    return (uint8_t)(value < 0 ? 0 : value > 255 ? 255 : value);
}

static int step_between(TernColor8 a, TernColor8 b)
{
    return TERN_MAX(abs(a.r - b.r), TERN_MAX(abs(a.g - b.g), abs(a.b - b.b)));
}

// How far the step after pixel `at` may be spread: half way into the shorter of the flat runs beside it.
static int reach_of(const uint8_t *steps, int count, int at)
{
    const int flat = steps[at] / 2, most = TERN_MIN(2 * MAX_REACH - 1, TERN_MIN(at, count - 2 - at));
    int run = 0;
    while (run < most && steps[at - 1 - run] <= flat && steps[at + 1 + run] <= flat) {
        run++;
    }
    return (run + 1) / 2;
}

// Turns each low step between flat runs into a ramp. No grid is assumed, since codecs' blocks are 2 to 16 pixels wide
// and move with the picture. Texture has no flat runs and real edges are high, so both stay.
static void smooth_line(TernColor8 *line, int count, ptrdiff_t stride)
{
    uint8_t steps[MAX_FILM_SIDE];
    int16_t change[MAX_FILM_SIDE][3];
    for (int i = 0; i < count; i++) {
        steps[i] = i + 1 < count ? (uint8_t)step_between(line[i * stride], line[(i + 1) * stride]) : 0;
        change[i][0] = change[i][1] = change[i][2] = 0;
    }
    for (int i = 1; i + 2 < count; i++) {
        const int reach = steps[i] > 1 && steps[i] < TRUE_STEP ? reach_of(steps, count, i) : 0;
        const TernColor8 a = line[i * stride], b = line[(i + 1) * stride];
        const int rise[3] = {b.r - a.r, b.g - a.g, b.b - a.b};
        const int share = UNIT * TERN_MIN(TRUE_STEP - steps[i], TRUE_STEP - FALSE_STEP) / (TRUE_STEP - FALSE_STEP);
        for (int k = 0; k < reach; k++) {
            for (int c = 0; c < 3; c++) {
                const int amount = rise[c] * share * (2 * (reach - k) - 1) / (4 * reach);
                change[i - k][c] = (int16_t)(change[i - k][c] + amount);
                change[i + 1 + k][c] = (int16_t)(change[i + 1 + k][c] - amount);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        TernColor8 *pixel = &line[i * stride];
        pixel->r = to_byte((pixel->r * UNIT + change[i][0] + UNIT / 2) / UNIT);
        pixel->g = to_byte((pixel->g * UNIT + change[i][1] + UNIT / 2) / UNIT);
        pixel->b = to_byte((pixel->b * UNIT + change[i][2] + UNIT / 2) / UNIT);
    }
}

static void smooth_blocks(TernColor8 *pixels, int width, int height, ptrdiff_t stride)
{
    for (int y = 0; y < height; y++) {
        smooth_line(pixels + y * stride, width, 1);
    }
    for (int x = 0; x < width; x++) {
        smooth_line(pixels + x, height, stride);
    }
}

typedef struct ScanLines {
    int first;   // The first dark row, 0 or 1. It is -1 if there are none.
    float level; // Their light, as a share of the other rows'.
} ScanLines;

// Scan lines make every other row darker than both its neighbours, all the way down. Black bars have no say.
static ScanLines find_scan_lines(const TernColor8 *pixels, int width, int height, ptrdiff_t stride)
{
    float own[2] = {0}, beside[2] = {0}, above = 0, middle = 0;
    int rows[2] = {0}, darker[2] = {0};
    for (int y = 0; y < height; y++) {
        int sum = 0;
        for (const TernColor8 *pixel = pixels + y * stride; pixel < pixels + y * stride + width; pixel++) {
            sum += pixel->r + pixel->g + pixel->b;
        }
        const float below = (float)sum / (float)(3 * width);
        const int parity = (y + 1) % 2;
        if (y >= 2 && tern_min(above, below) > 1) {
            rows[parity]++;
            darker[parity] += middle < 0.95f * tern_min(above, below);
            own[parity] += middle;
            beside[parity] += (above + below) / 2;
        }
        above = middle;
        middle = below;
    }
    const int first = darker[1] > darker[0];
    return rows[first] >= 4 && darker[first] * 4 >= rows[first] * 3 ? (ScanLines){first, own[first] / beside[first]}
                                                                    : (ScanLines){-1, 1};
}

static void brighten_row(TernColor8 *row, int width, float level)
{
    const int gain = (int)(256 / level + 0.5f);
    for (int x = 0; x < width; x++) {
        row[x] = (TernColor8){to_byte((row[x].r * gain + 128) >> 8), to_byte((row[x].g * gain + 128) >> 8),
                              to_byte((row[x].b * gain + 128) >> 8), 255};
    }
}

static void rebuild_row(TernColor8 *row, int width, const TernColor8 *above, const TernColor8 *below)
{
    for (int x = 0; x < width; x++) {
        row[x] = (TernColor8){to_byte((above[x].r + below[x].r + 1) / 2), to_byte((above[x].g + below[x].g + 1) / 2),
                              to_byte((above[x].b + below[x].b + 1) / 2), 255};
    }
}

void tern_film_restore(TernColor8 *pixels, int width, int height, ptrdiff_t stride)
{
    const ScanLines lines = find_scan_lines(pixels, width, height, stride);
    // Dim rows still hold their detail, and black ones hold none.
    if (lines.level >= 0.4f) {
        for (int y = lines.first; y >= 0 && y < height; y += 2) {
            brighten_row(pixels + y * stride, width, lines.level);
        }
        smooth_blocks(pixels, width, height, stride);
        return;
    }
    smooth_blocks(pixels + (1 - lines.first) * stride, width, (height + lines.first) / 2, 2 * stride);
    for (int y = lines.first; y < height; y += 2) {
        TernColor8 *row = pixels + y * stride;
        rebuild_row(row, width, y > 0 ? row - stride : row + stride, y + 1 < height ? row + stride : row - stride);
    }
}
