// The rings as a state machine. It knows no display, device or level: it takes commands and time, and says where each
// thing is.
#ifndef TOMB_MENU_RING_H
#define TOMB_MENU_RING_H

#include <tern/core/base.h>

// How long each movement takes, in seconds.
#define TOMB_RING_OPEN_SECONDS 0.35f
#define TOMB_RING_TURN_SECONDS 0.22f
#define TOMB_RING_SWITCH_SECONDS 0.4f
#define TOMB_RING_CHOOSE_SECONDS 0.35f
#define TOMB_RING_CLOSE_SECONDS 0.25f

/// From the top down.
typedef enum TombRingName {
    TOMB_RING_KEYS,
    TOMB_RING_ITEMS,
    TOMB_RING_OPTIONS,
    TOMB_RINGS,
} TombRingName;

enum {
    TOMB_RING_WARES = 16,
    TOMB_RING_QUEUE = 8, ///< Commands that wait for a movement to end. More are dropped.
};

/// What choosing a thing does, once it has come forward.
typedef enum TombWareUse {
    TOMB_WARE_SHOWS, ///< It stays there to be looked at.
    TOMB_WARE_PAGE,  ///< It stays there beside a page, which takes the input and ends with TOMB_RING_BACK.
    TOMB_WARE_ACTS,  ///< The rings close, and it is used.
} TombWareUse;

typedef struct TombWare {
    int32_t type;
    TombWareUse use;
    int32_t count; ///< Of it, or of its ammunition. Negative if it is not counted.
} TombWare;

typedef struct TombRing {
    TombWare wares[TOMB_RING_WARES];
    int count, front;
} TombRing;

typedef enum TombRingPhase {
    TOMB_RING_CLOSED,
    TOMB_RING_OPENING,
    TOMB_RING_RESTING,
    TOMB_RING_TURNING,
    TOMB_RING_LEAVING,  ///< The first half of a switch to the ring above or below,
    TOMB_RING_ARRIVING, ///< and the second.
    TOMB_RING_CHOOSING,
    TOMB_RING_CHOSEN,
    TOMB_RING_RETURNING,
    TOMB_RING_CLOSING,
} TombRingPhase;

typedef enum TombRingCommand {
    TOMB_RING_LEFT, ///< Brings the thing on the left to the front.
    TOMB_RING_RIGHT,
    TOMB_RING_UP,
    TOMB_RING_DOWN,
    TOMB_RING_ACCEPT,
    TOMB_RING_BACK,
} TombRingCommand;

/// Zero is closed and empty. Fill `rings` while it is closed; the rest is for reading.
typedef struct TombRings {
    TombRing rings[TOMB_RINGS];
    TombRingName shown;
    TombRingPhase phase;
    float progress;               ///< Of the phase, from 0 to 1.
    float behind;                 ///< How many places the ring had still to turn as this turn began.
    float spins[TOMB_RING_WARES]; ///< Of each thing of the shown ring about its own axis, in radians.
    int way;                      ///< Of a switch: -1 up, 1 down.
    bool fixed;                   ///< TOMB_RING_BACK does not close it.
    bool used;                    ///< It closes, or has closed, on using the front thing.
    TombRingCommand queue[TOMB_RING_QUEUE];
    int queued;
} TombRings;

/// What a step has begun or ended, as bits.
enum {
    TOMB_RING_TURNED = 1 << 0,
    TOMB_RING_SWITCHED = 1 << 1,
    TOMB_RING_PICKED = 1 << 2,   ///< The front thing sets out,
    TOMB_RING_ARRIVED = 1 << 3,  ///< and is now TOMB_RING_CHOSEN.
    TOMB_RING_PUT_BACK = 1 << 4, ///< It returns, or the rings begin to close.
    TOMB_RING_ENDED = 1 << 5,    ///< They have closed.
};

/// Returns false, and stays as it is, if that ring is empty.
bool tomb_rings_open(TombRings *rings, TombRingName name, bool fixed);
/// At once, from any phase, with nothing used.
void tomb_rings_shut(TombRings *rings);
/// It is obeyed as soon as the movement under way allows.
void tomb_rings_command(TombRings *rings, TombRingCommand command);
/// The turns that bring a thing to the front by the shorter way.
void tomb_rings_turn_to(TombRings *rings, int index);
uint32_t tomb_rings_step(TombRings *rings, float seconds);

/// Null if the ring that is shown is empty.
const TombWare *tomb_rings_front(const TombRings *rings);
/// The nearest ring that holds something, above for -1 and below for 1. TOMB_RINGS if there is none.
TombRingName tomb_rings_neighbour(const TombRings *rings, int way);

/// How the shown ring lies, with each movement eased.
typedef struct TombRingPose {
    float presence; ///< Of the menu as a whole, from 0 to 1.
    float spread;   ///< The ring's radius, from 0 to 1.
    float lift;     ///< From -1, above the screen, to 1, below it.
    float forward;  ///< How far the front thing has left the ring, from 0 to 1.
    float turn;     ///< Added to every thing's angle, in radians.
} TombRingPose;

TombRingPose tomb_rings_pose(const TombRings *rings);
/// Where a thing of the shown ring is, in radians: 0 at the front, and rising toward the right.
float tomb_rings_angle(const TombRings *rings, int index);

#endif
