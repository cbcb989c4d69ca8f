// What is drawn: the right picture, its place and colours, textures, and the upscaling filter.
#include "rig.h"

enum {
    SIDE = 128,
    SCALE = 2, // Of the filter's films.
    FILM_SIDE = SIDE / SCALE,
    EDGE = 48, // Their column at which a real edge stands.
};

typedef struct Screen {
    TernColor8 at[SIDE][SIDE];
} Screen;

static Screen screen;

static Rig *open_screen(void)
{
    return rig_open((TernAppDesc){.width = SIDE, .height = SIDE});
}

static TernColor8 look(Rig *rig, double seconds)
{
    assert_true(tern_app_frame(rig->app, seconds));
    TernGfx *gfx = tern_resource(rig->world, TernCanvas)->gfx;
    assert_string_equal(rig->log, "");
    assert_true(tern_texture_read(gfx, tern_gfx_back_buffer(gfx), NULL, &screen, sizeof screen));
    return screen.at[SIDE / 2][SIDE / 2];
}

#define assert_color(color, hex, tolerance)                     \
    do {                                                        \
        const TernColor8 seen = (color), meant = TERN_RGB(hex); \
        assert_near(seen.r, meant.r, tolerance);                \
        assert_near(seen.g, meant.g, tolerance);                \
        assert_near(seen.b, meant.b, tolerance);                \
    } while (0)

TEST(each_picture_shows_at_its_time_down_to_the_last)
{
    make_film((FilmDesc){"a.mp4", "mpeg4", .frames = 20, .quantiser = 2});
    Rig *rig = open_screen();
    tern_play_film(rig->world, "a.mp4", .loop = true);
    // In halves of a picture, with a leap over more pictures than are decoded ahead.
    for (int half = 0, step = 0; half < 50; step = half == 6 ? 23 : 1, half += step) {
        assert_near(look(rig, step * 0.05).g, 20 + 10 * (half / 2 % 20), 3);
    }
    tern_film_stop(rig->world, (TernAsset){0});
    assert_color(look(rig, 0), 0x0000ff, 0);
    rig_close(rig);
}

static TernColor8 corners(int frame, int x, int y)
{
    return frame ? TERN_RGB(0x808080) : y >= 8 ? TERN_RGB(0xffffff) : x < 16 ? TERN_RGB(0xc83c28) : TERN_RGB(0x28c83c);
}

TEST(a_film_is_letterboxed_and_keeps_its_colours)
{
    make_film((FilmDesc){"odd.mkv", .frames = 1, .width = 33, .paint = corners, .height = 16});
    make_film((FilmDesc){"601.mkv", "ffv1", .frames = 1, .paint = corners});
    make_film((FilmDesc){"709.mkv", "ffv1", .frames = 1, .paint = corners, .bt709 = true});
    make_film((FilmDesc){"wide pixels.mkv", .frames = 1, .paint = corners, .pixel_width = 2});
    const char *paths[] = {"odd.mkv", "601.mkv", "709.mkv", "wide pixels.mkv"};
    const int heights[] = {62, 64, 64, 32};
    Rig *rig = open_screen();
    for (size_t i = 0; i < TERN_COUNT(paths); i++) {
        tern_play_film(rig->world, paths[i]);
        look(rig, 1);
        const int top = (SIDE - heights[i]) / 2, bottom = top + heights[i];
        assert_color(screen.at[top - 1][0], 0, 0);
        assert_color(screen.at[top][0], 0xc83c28, 3);
        assert_color(screen.at[top][SIDE - 1], 0x28c83c, 3);
        assert_color(screen.at[bottom - 1][0], 0xffffff, 3);
        assert_color(screen.at[bottom][0], 0, 0);
    }
    rig_close(rig);
}

TEST(a_material_shows_a_film_and_keeps_its_last_picture)
{
    make_film((FilmDesc){"a.mkv", .frames = 2, .paint = corners});
    Rig *rig = open_screen();
    const TernAsset texture = tern_asset(rig->world, "television");
    tern_spawn(rig->world, (TernModel, .asset = TERN_QUAD, .unlit = true), (TernMaterial, .color_map = texture));
    tern_play_film(rig->world, "a.mkv", .texture = texture);
    look(rig, 0);
    assert_color(screen.at[8][8], 0xc83c28, 2);
    assert_color(screen.at[8][SIDE - 8], 0x28c83c, 2);
    assert_color(screen.at[SIDE - 8][8], 0xffffff, 2);
    assert_int_equal(rig->films->showing.id, 0);
    assert_color(look(rig, 0.1), 0x808080, 2);
    for (int i = 0; i < 3; i++) {
        assert_color(look(rig, 60), 0x808080, 2);
    }
    assert_int_equal(rig->endings->count, 1);
    rig_close(rig);
}

// The filter's films show a slope, with a bright wall from EDGE on.

static double slope(double x, double y)
{
    return 30 + 1.25 * x + 1.0 * y;
}

static TernColor8 grey(double level)
{
    return (TernColor8){(uint8_t)lround(level), (uint8_t)lround(level), (uint8_t)lround(level), 255};
}

static TernColor8 smooth(int frame, int x, int y)
{
    (void)frame;
    return grey(x >= EDGE ? 235 : slope(x, y));
}

static TernColor8 blocks(int frame, int x, int y)
{
    return x >= EDGE ? smooth(frame, x, y) : grey(slope(x - x % 8 + 3.5, y - y % 8 + 3.5));
}

// As an RPL film has them: 2 by 2, in five bits.
static TernColor8 small_blocks(int frame, int x, int y)
{
    return grey(smooth(frame, x - x % 2, y - y % 2).r & ~7);
}

static TernColor8 black_lines(int frame, int x, int y)
{
    return y % 2 ? grey(0) : smooth(frame, x, y);
}

static TernColor8 dim_lines(int frame, int x, int y)
{
    return grey(smooth(frame, x, y).r * (y % 2 ? 1 : 0.7));
}

static TernColor8 weave(int frame, int x, int y)
{
    (void)frame;
    return grey(x >= EDGE ? 235 : (x + y) % 2 ? 100 : 120);
}

typedef struct Measures {
    double rough; // The root mean square of the second differences on the slope, which has none of its own.
    double error; // The same of the difference from the true slope.
    double edge;  // The mean of the steepest step across the wall's edge.
} Measures;

static double level(int x, int y)
{
    return screen.at[y][x].g;
}

static Measures measure(Rig *rig, const char *path, TernFilmFilter filter)
{
    tern_film_stop(rig->world, (TernAsset){0});
    tern_play_film(rig->world, path, .filter = filter);
    look(rig, 0);
    Measures sum = {0};
    int count = 0, rows = 0;
    // Differences span one pixel of the film, so that the screen's rounding counts for less.
    for (int y = 8 * SCALE; y < SIDE - 8 * SCALE; y++, rows++) {
        for (int x = 8 * SCALE; x < (EDGE - 8) * SCALE; x++, count++) {
            sum.rough += pow(level(x - SCALE, y) + level(x + SCALE, y) - 2 * level(x, y), 2) +
                         pow(level(x, y - SCALE) + level(x, y + SCALE) - 2 * level(x, y), 2);
            sum.error += pow(level(x, y) - slope((x + 0.5) / SCALE - 0.5, (y + 0.5) / SCALE - 0.5), 2);
        }
        sum.edge += level(EDGE * SCALE, y) - level(EDGE * SCALE - 1, y);
    }
    return (Measures){sqrt(sum.rough / count), sqrt(sum.error / count), sum.edge / rows};
}

static void check_bilinear(TernColor8 (*paint)(int, int, int))
{
    for (int y = SCALE; y < SIDE - SCALE; y++) {
        for (int x = SCALE; x < SIDE - SCALE; x++) {
            const double u = (x + 0.5) / SCALE - 0.5, v = (y + 0.5) / SCALE - 0.5, s = u - floor(u), t = v - floor(v);
            const int i = (int)u, j = (int)v;
            assert_near(level(x, y),
                        (1 - t) * ((1 - s) * paint(0, i, j).g + s * paint(0, i + 1, j).g) +
                            t * ((1 - s) * paint(0, i, j + 1).g + s * paint(0, i + 1, j + 1).g),
                        1.5);
        }
    }
}

TEST(the_filter_weakens_blocks_and_lines_and_keeps_edges)
{
    const struct {
        FilmDesc film;
        double most; // Of bilinear's roughness.
    } cases[] = {{{"blocks.mkv", .paint = blocks}, 0.5},
                 {{"small blocks.mkv", .paint = small_blocks}, 0.5},
                 {{"mpeg4.mkv", "mpeg4", .quantiser = 31, .paint = smooth}, 0.5},
                 {{"black lines.mkv", .paint = black_lines}, 0.05},
                 {{"dim lines.mkv", .paint = dim_lines}, 0.05}};
    Rig *rig = open_screen();
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        FilmDesc film = cases[i].film;
        film.frames = 1;
        film.width = film.height = FILM_SIDE;
        make_film(film);
        const Measures plain = measure(rig, film.path, TERN_FILM_FILTER_PLAIN);
        if (!film.codec) {
            check_bilinear(film.paint);
        }
        const Measures restored = measure(rig, film.path, TERN_FILM_FILTER_AUTO);
        print_message("%s: roughness %.2f to %.2f, error %.2f to %.2f, edge %.1f to %.1f\n", film.path, plain.rough,
                      restored.rough, plain.error, restored.error, plain.edge, restored.edge);
        assert_true(restored.rough < cases[i].most * plain.rough);
        assert_true(restored.error < plain.error);
        assert_true(restored.edge >= plain.edge);
    }

    // Fine texture is as faint as a block's edge, and stays.
    make_film((FilmDesc){"weave.mkv", .frames = 1, .width = FILM_SIDE, .height = FILM_SIDE, .paint = weave});
    const Measures plain = measure(rig, "weave.mkv", TERN_FILM_FILTER_PLAIN);
    assert_true(measure(rig, "weave.mkv", TERN_FILM_FILTER_RESTORE).rough >= plain.rough);
    rig_close(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_picture_shows_at_its_time_down_to_the_last),
        scratch_test(a_film_is_letterboxed_and_keeps_its_colours),
        scratch_test(a_material_shows_a_film_and_keeps_its_last_picture),
        scratch_test(the_filter_weakens_blocks_and_lines_and_keeps_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
