// Showing ghosts. Callers only leave a note, and a frame spawns the figures, so they are presentation entities.
#include "figure.h"
#include "ghost.h"

#include <math.h>

#define DEFAULT_TINT ((TernColor8){200, 228, 255, 140})
#define DEFAULT_DELAY 0.1f

typedef struct Playback {
    TernGhost *ghost;
    TernGhostShowOptions show;
    bool hidden;
    TERN_ARRAY(TernEntity) figures;
    TrackCursor from, to;
    size_t named_models;
    double live_tick;
    bool live_started;
} Playback;

typedef struct Stage {
    TernMutex lock;
    TERN_ARRAY(Playback) playbacks;
} Stage;

static void free_playback(Playback *playback)
{
    tern_array_free(&playback->figures);
    tern_array_free(&playback->from.pose);
    tern_array_free(&playback->to.pose);
    tern_ghost_release(playback->ghost);
}

static void destroy_stage(void *value)
{
    Stage *stage = *(Stage **)value;
    for (size_t i = 0; i < stage->playbacks.count; i++) {
        free_playback(&stage->playbacks.items[i]);
    }
    tern_array_free(&stage->playbacks);
    tern_mutex_free(&stage->lock);
    tern_free(stage);
}

TERN_RESOURCE(TernGhostStage, service, destroy(destroy_stage), opaque(Stage *, stage));

// Null without the feature.
static Stage *lock_stage(const TernWorld *world)
{
    const TernGhostStage *owner = tern_resource(world, TernGhostStage);
    if (owner) {
        tern_mutex_lock(&owner->stage->lock);
    }
    return owner ? owner->stage : NULL;
}

static Playback *find_playback(const Stage *stage, const TernGhost *ghost)
{
    for (size_t i = 0; i < stage->playbacks.count; i++) {
        if (stage->playbacks.items[i].ghost == ghost) {
            return &stage->playbacks.items[i];
        }
    }
    return NULL;
}

static TernGhostShowOptions with_defaults(TernGhostShowOptions show)
{
    show.first_tick += show.first_tick == 0;
    show.delay = show.delay > 0 ? show.delay : DEFAULT_DELAY;
    show.tint = show.tint.r || show.tint.g || show.tint.b || show.tint.a ? show.tint : DEFAULT_TINT;
    return show;
}

void tern_ghost_show(const TernWorld *world, TernGhost *ghost, const TernGhostShowOptions *show)
{
    Stage *stage = lock_stage(world);
    if (!stage) {
        return;
    }
    Playback *playback = find_playback(stage, ghost);
    if (!playback) {
        atomic_fetch_add(&ghost->owners, 1);
        tern_array_push(&stage->playbacks, (Playback){.ghost = ghost});
        playback = &stage->playbacks.items[stage->playbacks.count - 1];
    }
    playback->show = with_defaults(show ? *show : (TernGhostShowOptions){0});
    playback->hidden = false;
    tern_mutex_unlock(&stage->lock);
}

void tern_ghost_hide(const TernWorld *world, const TernGhost *ghost)
{
    Stage *stage = lock_stage(world);
    if (stage) {
        Playback *playback = find_playback(stage, ghost);
        if (playback) {
            playback->hidden = true;
        }
        tern_mutex_unlock(&stage->lock);
    }
}

// Runs a little faster or slower until it is `delay` behind the latest pose, and jumps if it is a second off.
static double follow(Playback *playback, double latest, double dt)
{
    const double rate = playback->ghost->tick_rate, aim = latest - (double)playback->show.delay * rate;
    const double tick = playback->live_tick + dt * rate, late = (aim - tick) / rate;
    const bool jumps = !playback->live_started || late > 1 || late < -1 - (double)playback->show.delay;
    playback->live_started = true;
    playback->live_tick = fmin(jumps ? aim : tick + fmax(late, -0.25) * rate * fmin(2 * dt, 1), latest);
    return playback->live_tick;
}

// The ghost's own tick that this frame shows.
static double shown_tick(const TernWorld *world, Playback *playback)
{
    const TernFrame *frame = tern_resource(world, TernFrame);
    const GhostTrack *track = &playback->ghost->track;
    const double first = (double)track->first_tick, last = (double)track->entries.items[track->entries.count - 1].tick;
    if (playback->show.live) {
        return follow(playback, last, frame->dt);
    }
    // As other entities are drawn: between the last two ticks, but the last frame shows how things ended.
    const double now = (double)tern_resource(world, TernTime)->tick - (frame->last ? 0 : 1 - (double)frame->alpha);
    const double ticks = fmax(now - (double)playback->show.first_tick, 0) * playback->ghost->tick_rate /
                         tern_resource(world, TernOptions)->tick_rate;
    return first + (playback->show.loop ? fmod(ticks, last - first + 1) : fmin(ticks, last - first));
}

// Moves the cursors to the poses around a tick. Returns the share of the second, which is 0 unless the figures glide.
static float seek(Playback *playback, double tick)
{
    const GhostTrack *track = &playback->ghost->track;
    const size_t index = tern_ghost_track_find(track, (uint64_t)fmax(tick, 0));
    const size_t next = TERN_MIN(index + 1, track->entries.count - 1);
    tern_ghost_track_seek(track, &playback->from, index);
    tern_ghost_track_seek(track, &playback->to, next);
    const double start = (double)track->entries.items[index].tick,
                 gap = (double)track->entries.items[next].tick - start;
    const bool glides = gap > 0 && gap <= playback->ghost->tick_rate &&
                        playback->from.pose.items[POSE_CUTS] == playback->to.pose.items[POSE_CUTS];
    return glides ? (float)(fmax(tick - start, 0) / gap) : 0;
}

static const uint32_t *next_figure(const GhostPose *pose, size_t *at)
{
    const uint32_t *figure = *at < pose->count ? pose->items + *at : NULL;
    *at += figure ? figure_words(figure) : 0;
    return figure;
}

// Spawns it if it is new, or if the game despawned it or its parent. Null while the parent is dead.
static TernEntity figure_entity(TernWorld *world, Playback *playback, uint32_t index)
{
    if (index == playback->figures.count) {
        tern_array_push(&playback->figures, (TernEntity){0});
    }
    TernEntity *entity = &playback->figures.items[index];
    const TernEntity parent = playback->show.parent;
    if (!tern_entity_is_null(parent) && !tern_alive(world, parent)) {
        tern_despawn(world, *entity);
        return *entity = (TernEntity){0};
    }
    if (!tern_alive(world, *entity)) {
        *entity =
            tern_spawn(world, (TernModel), (TernHidden), (TernGhostFigure, .ghost = playback->ghost, .index = index));
    }
    if (!tern_entity_equal(tern_parent(world, *entity), parent)) {
        tern_set_parent(world, *entity, parent);
    }
    return *entity;
}

static void play(TernWorld *world, Playback *playback)
{
    TernGhost *ghost = ghost_lock(playback->ghost);
    for (; playback->named_models < ghost->models.count; playback->named_models++) {
        tern_asset(world, ghost->models.items[playback->named_models].path);
    }
    const float share = ghost->track.entries.count ? seek(playback, shown_tick(world, playback)) : 0;
    ghost_unlock(ghost);

    size_t from_at = POSE_FIGURES, to_at = POSE_FIGURES;
    for (uint32_t i = 0; from_at < playback->from.pose.count || i < playback->figures.count; i++) {
        const uint32_t *from = next_figure(&playback->from.pose, &from_at),
                       *to = next_figure(&playback->to.pose, &to_at);
        const TernEntity entity = figure_entity(world, playback, i);
        if (!tern_entity_is_null(entity)) {
            tern_ghost_figure_move(world, entity, &playback->show, from, share > 0 ? to : NULL, share);
        }
    }
}

TERN_SYSTEM(move_ghosts, write_world(world))
{
    Stage *stage = lock_stage(world);
    for (size_t i = 0; i < stage->playbacks.count;) {
        Playback *playback = &stage->playbacks.items[i];
        if (playback->hidden || atomic_load(&playback->ghost->destroyed)) {
            tern_despawn_many(world, playback->figures.items, playback->figures.count);
            free_playback(playback);
            tern_array_swap_remove(&stage->playbacks, i);
        } else {
            play(world, playback);
            i++;
        }
    }
    tern_mutex_unlock(&stage->lock);
}

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    Stage *stage = TERN_NEW(Stage);
    tern_mutex_init(&stage->lock);
    tern_set_resource(tern_app_world(app), (TernGhostStage, .stage = stage));
    // It has the whole world, so in a stage with other systems it would need an order against each of them.
    return tern_add_stage(app, .name = "Ghosts", .after = {TERN_FRAME_UPDATE}) &&
           tern_add_system(app, move_ghosts, .stage = "Ghosts");
}

const TernFeature *tern_ghost_feature(void)
{
    static const TernFeature feature = {.name = "ghosts", .setup = setup, .needs = {"scene"}, .presentation = true};
    return &feature;
}
