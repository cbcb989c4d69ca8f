// Who is playing, as the simulation knows it. Each tick's record holds whatever sets it apart from the session, so it
// also comes right after a load.
#include "net/replication/replication.h"

static size_t place_of(const TernWorld *world, const TernRoster *roster, uint32_t number)
{
    const TernSeat *seats = tern_list_items(world, &roster->seats);
    size_t low = 0;
    for (size_t high = tern_list_count(&roster->seats); low < high;) {
        const size_t middle = (low + high) / 2;
        if (seats[middle].number < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static TernSeat *seat_in(const TernWorld *world, const TernRoster *roster, uint32_t number)
{
    const size_t place = place_of(world, roster, number);
    TernSeat *seat = place < tern_list_count(&roster->seats) ? tern_list_items(world, &roster->seats) + place : NULL;
    return seat && seat->number == number ? seat : NULL;
}

const TernSeat *tern_roster_find(const TernWorld *world, uint32_t number)
{
    return seat_in(world, tern_resource(world, TernRoster), number);
}

static void change_seat(TernWorld *world, TernRoster *roster, const TernSeatEvent *change)
{
    const size_t place = place_of(world, roster, change->seat.number);
    TernSeat *seat = seat_in(world, roster, change->seat.number);
    if (change->kind == TERN_SEAT_LEFT) {
        if (seat) {
            tern_list_remove(world, &roster->seats, TernSeat, place);
        }
        return;
    }
    if (!seat) {
        tern_list_push(world, &roster->seats, change->seat);
        seat = tern_list_items(world, &roster->seats) + place;
        memmove(seat + 1, seat, (tern_list_count(&roster->seats) - 1 - place) * sizeof *seat);
    }
    *seat = change->seat;
}

TERN_SYSTEM(update_roster, commands(world), write_res(TernRoster, roster), query(Marked, marked),
            receive(TernRoleChange, roles, role_count), receive(TernSeatEvent, changes, count))
{
    for (size_t i = 0; i < role_count; i++) {
        roster->own_seat = roles[i].own_seat;
        roster->client = roles[i].client;
    }
    if (role_count) {
        tern_each (Marked, row, marked) {
            tern_despawn(world, row.entity);
        }
    }
    for (size_t i = 0; i < count; i++) {
        change_seat(world, roster, &changes[i]);
    }
}

static void clear_seat(TernWorld *world, TernQuery *marked, uint32_t number)
{
    tern_each (Marked, row, marked) {
        if (row.replicated->owner == number && row.replicated->outlives_owner) {
            tern_set(world, row.entity, (TernReplicated, .outlives_owner = true));
        } else if (row.replicated->owner == number) {
            tern_despawn(world, row.entity);
        }
    }
}

TERN_SYSTEM(clear_seats, commands(world), res(TernRoster, roster), query(Marked, marked),
            receive(TernSeatEvent, changes, count))
{
    for (size_t i = 0; i < count && !roster->client; i++) {
        if (changes[i].kind == TERN_SEAT_LEFT && changes[i].seat.number != TERN_HOST) {
            clear_seat(world, marked, changes[i].seat.number);
        }
    }
}

TERN_CONDITION(is_host, res(TernRoster, roster))
{
    return !roster->client;
}

void tern_is_host(TernSystemTaker *take, void *user)
{
    is_host(take, user);
}

bool tern_roster_set_up(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (TernRoster));
    return tern_add_system(app, update_roster, .stage = TERN_FIRST, .name = "roster", .after = {"time"}) &&
           tern_add_system(app, clear_seats, .stage = TERN_LAST);
}

// Whether the session has anyone there.
static bool wanted_seat(Replication *replication, uint32_t number, TernSeat *seat)
{
    const TernSession *session = tern_net_session(replication->app);
    const TernPeer *peer = tern_session_peer(session, number);
    TernPeer alone = {.name = "Player"};
    if (tern_session_status(session).state == TERN_SESSION_OFFLINE) {
        const char *name = tern_net_own_name(replication->app);
        if (name) {
            tern_net_clean_text(alone.name, sizeof alone.name, name, strlen(name));
        }
        peer = number == TERN_HOST ? &alone : NULL;
    }
    if (peer) {
        const bool own = number == TERN_HOST && (peer == &alone || replication->hosting);
        *seat =
            (TernSeat){.number = number, .visit = own ? 0 : tern_guest(replication, number)->visit, .away = peer->away};
        memcpy(seat->name, peer->name, sizeof seat->name);
        memcpy(seat->room, peer->room, sizeof seat->room);
    }
    return peer;
}

static void post(Replication *replication, TernSeatEventKind kind, const TernSeat *seat)
{
    tern_post(replication->app, (TernSeatEvent, .kind = kind, .seat = *seat));
    if ((kind == TERN_SEAT_LEFT || kind == TERN_SEAT_AWAY) && seat->number != TERN_HOST &&
        seat->number <= TERN_MAX_PEERS) {
        tern_actions_release(replication, seat->number);
    }
}

// One change at a time, so that what a leaver owned has gone before the next player comes.
static void compare_known(Replication *replication, const TernSeat *known)
{
    TernSeat wanted;
    if (!wanted_seat(replication, known->number, &wanted) || wanted.visit != known->visit) {
        post(replication, TERN_SEAT_LEFT, known);
    } else if (wanted.away != known->away) {
        post(replication, wanted.away ? TERN_SEAT_AWAY : TERN_SEAT_RETURNED, &wanted);
    } else if (memcmp(wanted.name, known->name, sizeof wanted.name) != 0 ||
               memcmp(wanted.room, known->room, sizeof wanted.room) != 0) {
        post(replication, TERN_SEAT_CHANGED, &wanted);
    }
}

void tern_roster_post(Replication *replication)
{
    const TernWorld *world = replication->world;
    const TernRoster *roster = tern_resource(world, TernRoster);
    for (size_t i = 0; i < tern_list_count(&roster->seats); i++) {
        compare_known(replication, &tern_list_items(world, &roster->seats)[i]);
    }
    for (uint32_t number = 0, seats = TERN_MAX(replication_status(replication).seats, 1); number < seats; number++) {
        TernSeat wanted;
        if (!seat_in(world, roster, number) && wanted_seat(replication, number, &wanted)) {
            post(replication, TERN_SEAT_JOINED, &wanted);
        }
    }
}
