// Time that runs backwards: a ring of snapshots, which frames fill as the game goes on and empty while it rewinds.
// It knows nothing of what is simulated.
#include "yard.h"

enum {
    MOMENTS = 600,
    SPACING = 2, // The fewest ticks between two snapshots, and how many times as fast as it went time comes back.
};

typedef struct Moments {
    TernSnapshot *snapshots[MOMENTS];
    uint64_t ticks[MOMENTS];
} Moments;

TERN_RESOURCE(YardPast, presentation, opaque(Moments, ring), (uint32_t, oldest), (uint32_t, count),
              (double, owed), // Ticks that it should have gone back by now, and has not.
              (bool, rewinding));

static uint32_t newest(const YardPast *past)
{
    return (past->oldest + past->count - 1) % MOMENTS;
}

static void remember(YardPast *past, const TernWorld *world)
{
    const uint64_t tick = tern_resource(world, TernTime)->tick;
    if (past->count > 0 && tick - past->ring.ticks[newest(past)] < SPACING) {
        return;
    }
    if (past->count == MOMENTS) {
        past->oldest = (past->oldest + 1) % MOMENTS;
    } else {
        past->count++;
    }
    TernSnapshot **snapshot = &past->ring.snapshots[newest(past)];
    *snapshot = *snapshot ? *snapshot : tern_snapshot_create();
    tern_snapshot_take(*snapshot, world);
    past->ring.ticks[newest(past)] = tick;
}

static bool go_back(YardPast *past, TernApp *app, double seconds)
{
    const TernWorld *world = tern_app_world(app);
    const uint64_t now = tern_resource(world, TernTime)->tick;
    past->owed += seconds * SPACING * tern_resource(world, TernOptions)->tick_rate;
    while (past->count > 1 && (double)(now - past->ring.ticks[newest(past)]) + 0.5 < past->owed) {
        past->count--;
    }
    const uint64_t gone = now - past->ring.ticks[newest(past)];
    past->owed = past->count > 1 ? past->owed - (double)gone : 0;
    return gone == 0 || tern_app_restore(app, past->ring.snapshots[newest(past)]);
}

// Snapshots are taken and restored between frames, where no system runs.
bool yard_frame(TernApp *app, double seconds)
{
    TernWorld *world = tern_app_world(app);
    YardPast *past = tern_edit_resource(world, YardPast);
    if (!past->rewinding || past->count == 0) {
        past->owed = 0;
        remember(past, world);
    } else if (!go_back(past, app, seconds)) {
        tern_fail(world, "%s", tern_error());
    }
    return tern_app_frame(app, seconds);
}

static void run_frames(TernApp *app, void *user)
{
    (void)user;
    const TernOptions *options = tern_resource(tern_app_world(app), TernOptions);
    double seconds = 0;
    // Without a window nobody can ask for the past.
    for (uint64_t start = tern_clock_ns();
         (options->headless ? tern_app_frame : yard_frame)(app, seconds) && tern_app_running(app);) {
        const uint64_t now = tern_clock_ns();
        seconds = options->headless ? 1.0 / options->tick_rate : (double)(now - start) * 1e-9;
        start = now;
    }
}

TERN_SYSTEM(watch_the_key, res(TernControls, controls), write_res(YardPast, past), write_res(TernFrame, frame))
{
    past->rewinding = frame->paused = tern_frame_action(controls, 0, "rewind").down;
}

// A wash of colour, and a bar for how much of the past is left.
TERN_SYSTEM(show_rewinding, res(YardPast, past), write_res(TernCanvas, canvas))
{
    if (past->rewinding) {
        const TernVec2 size = tern_gfx_presentation(canvas->gfx).logical_size;
        TernRect bar = {size.x / 4, size.y * 0.92f, size.x / 2, size.y / 70};
        tern_sprites_begin(canvas->sprites, NULL);
        tern_sprite_fill(canvas->sprites, (TernRect){0, 0, size.x, size.y}, (TernColor8){10, 25, 60, 60});
        tern_sprite_fill(canvas->sprites, bar, (TernColor8){0, 0, 0, 140});
        bar.width *= (float)past->count / MOMENTS;
        tern_sprite_fill(canvas->sprites, bar, TERN_RGB(0x8fd3ff));
        tern_sprites_end(canvas->sprites);
    }
}

TERN_SYSTEM(forget, write_res(YardPast, past))
{
    for (size_t i = 0; i < MOMENTS; i++) {
        tern_snapshot_destroy(past->ring.snapshots[i]);
    }
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    tern_set_resource(tern_app_world(app), (YardPast));
    tern_app_set_runner(app, run_frames, NULL);
    return tern_add_system(app, watch_the_key, .stage = TERN_FRAME_INPUT, .after = {"controls"}) &&
           tern_add_system(app, show_rewinding, .sets = {TERN_OVERLAY}) &&
           tern_add_system(app, forget, .stage = TERN_TEARDOWN);
}

const TernFeature yard_rewind_feature = {.name = "rewind", .setup = setup, .needs = {"controls"}, .presentation = true};
