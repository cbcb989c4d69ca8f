#include "ring.h"

#include <string.h>
#include <tern/core/scalar.h>

#define SPIN_RATE 1.9f // Radians a second.
#define SETTLE_RATE 12.0f

// 0 for a phase that lasts until a command ends it.
static float length_of(TombRingPhase phase)
{
    static const float seconds[] = {
        [TOMB_RING_OPENING] = TOMB_RING_OPEN_SECONDS,       [TOMB_RING_TURNING] = TOMB_RING_TURN_SECONDS,
        [TOMB_RING_LEAVING] = TOMB_RING_SWITCH_SECONDS / 2, [TOMB_RING_ARRIVING] = TOMB_RING_SWITCH_SECONDS / 2,
        [TOMB_RING_CHOOSING] = TOMB_RING_CHOOSE_SECONDS,    [TOMB_RING_RETURNING] = TOMB_RING_CHOOSE_SECONDS,
        [TOMB_RING_CLOSING] = TOMB_RING_CLOSE_SECONDS,
    };
    return seconds[phase];
}

static void enter(TombRings *rings, TombRingPhase phase)
{
    rings->phase = phase;
    rings->progress = 0;
}

static float ease_out(float t)
{
    return 1 - (1 - t) * (1 - t) * (1 - t);
}

static float places_behind(const TombRings *rings)
{
    return rings->phase == TOMB_RING_TURNING ? rings->behind * (1 - ease_out(rings->progress)) : 0;
}

bool tomb_rings_open(TombRings *rings, TombRingName name, bool fixed)
{
    if (rings->rings[name].count == 0) {
        return false;
    }
    tomb_rings_shut(rings);
    rings->shown = name;
    rings->fixed = fixed;
    enter(rings, TOMB_RING_OPENING);
    return true;
}

void tomb_rings_shut(TombRings *rings)
{
    enter(rings, TOMB_RING_CLOSED);
    rings->used = false;
    rings->queued = 0;
    memset(rings->spins, 0, sizeof rings->spins);
}

void tomb_rings_command(TombRings *rings, TombRingCommand command)
{
    if (rings->phase != TOMB_RING_CLOSED && rings->queued < TOMB_RING_QUEUE) {
        rings->queue[rings->queued++] = command;
    }
}

void tomb_rings_turn_to(TombRings *rings, int index)
{
    const TombRing *ring = &rings->rings[rings->shown];
    const int right = ring->count ? tern_wrap_int(index - ring->front, 0, ring->count) : 0;
    for (int i = 0; i < TERN_MIN(right, ring->count - right); i++) {
        tomb_rings_command(rings, 2 * right <= ring->count ? TOMB_RING_RIGHT : TOMB_RING_LEFT);
    }
}

const TombWare *tomb_rings_front(const TombRings *rings)
{
    const TombRing *ring = &rings->rings[rings->shown];
    return ring->count ? &ring->wares[ring->front] : NULL;
}

TombRingName tomb_rings_neighbour(const TombRings *rings, int way)
{
    for (int name = (int)rings->shown + way; name >= 0 && name < TOMB_RINGS; name += way) {
        if (rings->rings[name].count) {
            return (TombRingName)name;
        }
    }
    return TOMB_RINGS;
}

static uint32_t turn(TombRings *rings, int way)
{
    TombRing *ring = &rings->rings[rings->shown];
    if (ring->count < 2) {
        return 0;
    }
    rings->behind = places_behind(rings) + (float)way;
    ring->front = tern_wrap_int(ring->front + way, 0, ring->count);
    enter(rings, TOMB_RING_TURNING);
    return TOMB_RING_TURNED;
}

static uint32_t leave(TombRings *rings, int way)
{
    if (tomb_rings_neighbour(rings, way) == TOMB_RINGS) {
        return 0;
    }
    rings->way = way;
    enter(rings, TOMB_RING_LEAVING);
    return TOMB_RING_SWITCHED;
}

static uint32_t obey(TombRings *rings, TombRingCommand command)
{
    if (rings->phase == TOMB_RING_CHOSEN) {
        const bool shows = tomb_rings_front(rings)->use == TOMB_WARE_SHOWS;
        if (command != TOMB_RING_BACK && !(command == TOMB_RING_ACCEPT && shows)) {
            return 0;
        }
        enter(rings, TOMB_RING_RETURNING);
        return TOMB_RING_PUT_BACK;
    }
    switch (command) {
    case TOMB_RING_LEFT:
    case TOMB_RING_RIGHT:
        return turn(rings, command == TOMB_RING_LEFT ? -1 : 1);
    case TOMB_RING_UP:
    case TOMB_RING_DOWN:
        return leave(rings, command == TOMB_RING_UP ? -1 : 1);
    case TOMB_RING_ACCEPT:
        enter(rings, TOMB_RING_CHOOSING);
        return TOMB_RING_PICKED;
    default:
        enter(rings, rings->fixed ? TOMB_RING_RESTING : TOMB_RING_CLOSING);
        return rings->fixed ? 0 : TOMB_RING_PUT_BACK;
    }
}

// A turn need not wait for the last one.
static uint32_t obey_queue(TombRings *rings)
{
    uint32_t happened = 0;
    while (rings->queued && (rings->phase == TOMB_RING_RESTING || rings->phase == TOMB_RING_CHOSEN ||
                             (rings->phase == TOMB_RING_TURNING && rings->queue[0] <= TOMB_RING_RIGHT))) {
        const TombRingCommand command = rings->queue[0];
        memmove(rings->queue, rings->queue + 1, (size_t)--rings->queued * sizeof command);
        happened |= obey(rings, command);
    }
    return happened;
}

static uint32_t finish(TombRings *rings)
{
    switch (rings->phase) {
    case TOMB_RING_LEAVING:
        rings->shown = tomb_rings_neighbour(rings, rings->way);
        memset(rings->spins, 0, sizeof rings->spins);
        enter(rings, TOMB_RING_ARRIVING);
        return 0;
    case TOMB_RING_CHOOSING:
        rings->used = tomb_rings_front(rings)->use == TOMB_WARE_ACTS;
        enter(rings, rings->used ? TOMB_RING_CLOSING : TOMB_RING_CHOSEN);
        return rings->used ? 0 : TOMB_RING_ARRIVED;
    case TOMB_RING_CLOSING:
        rings->queued = 0;
        enter(rings, TOMB_RING_CLOSED);
        return TOMB_RING_ENDED;
    default:
        enter(rings, TOMB_RING_RESTING);
        return 0;
    }
}

// The front thing turns until it is chosen for a page or a use. The others come to face the player.
static void spin(TombRings *rings, float seconds)
{
    const TombRing *ring = &rings->rings[rings->shown];
    const bool out = rings->phase >= TOMB_RING_CHOOSING && rings->phase <= TOMB_RING_RETURNING;
    for (int i = 0; i < ring->count; i++) {
        const bool turns = i == ring->front && (!out || ring->wares[i].use == TOMB_WARE_SHOWS);
        rings->spins[i] = turns ? tern_angle_wrap(rings->spins[i] + SPIN_RATE * seconds)
                                : tern_move_toward(rings->spins[i], 0, SETTLE_RATE * seconds);
    }
}

uint32_t tomb_rings_step(TombRings *rings, float seconds)
{
    uint32_t happened = obey_queue(rings);
    float left = seconds > 0 ? tern_min(seconds, 60) : 0;
    // Every round ends a phase, and only commands begin new ones.
    while (length_of(rings->phase) > 0 && left >= (1 - rings->progress) * length_of(rings->phase)) {
        const float taken = (1 - rings->progress) * length_of(rings->phase);
        spin(rings, taken);
        left -= taken;
        happened |= finish(rings);
        happened |= obey_queue(rings);
    }
    if (rings->phase != TOMB_RING_CLOSED) {
        spin(rings, left);
        rings->progress += length_of(rings->phase) > 0 ? left / length_of(rings->phase) : 0;
    }
    return happened;
}

TombRingPose tomb_rings_pose(const TombRings *rings)
{
    const float t = rings->progress, out = ease_out(t), in = 1 - ease_out(1 - t), smooth = tern_smoothstep(0, 1, t);
    const float way = (float)rings->way;
    switch (rings->phase) {
    case TOMB_RING_CLOSED:
        return (TombRingPose){0};
    case TOMB_RING_OPENING:
        return (TombRingPose){.presence = out, .spread = out, .turn = (1 - out) * TERN_PI / 2};
    case TOMB_RING_LEAVING:
        return (TombRingPose){.presence = 1, .spread = 1 - in, .lift = -way * in, .turn = -in * TERN_PI / 2};
    case TOMB_RING_ARRIVING:
        return (TombRingPose){.presence = 1, .spread = out, .lift = way * (1 - out), .turn = (1 - out) * TERN_PI / 2};
    case TOMB_RING_CHOOSING:
        return (TombRingPose){.presence = 1, .spread = 1, .forward = smooth};
    case TOMB_RING_CHOSEN:
        return (TombRingPose){.presence = 1, .spread = 1, .forward = 1};
    case TOMB_RING_RETURNING:
        return (TombRingPose){.presence = 1, .spread = 1, .forward = 1 - smooth};
    case TOMB_RING_CLOSING:
        return (TombRingPose){
            .presence = 1 - smooth, .spread = 1 - smooth, .forward = rings->used, .turn = -smooth * TERN_PI / 2};
    default:
        return (TombRingPose){.presence = 1, .spread = 1};
    }
}

float tomb_rings_angle(const TombRings *rings, int index)
{
    const TombRing *ring = &rings->rings[rings->shown];
    const float places = (float)(index - ring->front) + places_behind(rings);
    return tern_angle_wrap(places * TERN_TAU / (float)TERN_MAX(ring->count, 1) + tomb_rings_pose(rings).turn);
}
