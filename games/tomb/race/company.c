#include "company.h"

#include "../view/stage.h"
#include "protocol.h"
#include "shade.h"

#include <string.h>

#define KEEP_SECONDS 2.0f
#define SEND_SECONDS 0.06f  // Between poses,
#define STILL_SECONDS 0.25f // and between repeats of the last while the game is paused.
#define DELAY_SECONDS 0.15f
#define GONE_SECONDS 3.0f

typedef struct Companion {
    TernGhost *ghost;
    uint64_t level;
    uint32_t edition;
    float silent; // Seconds.
} Companion;

typedef struct Company {
    Companion own;
    uint64_t tick, sent_tick; // Of its latest pose, and of the last that was sent.
    TERN_ARRAY(Companion) seats;
} Company;

static void destroy_company(void *value)
{
    Company *company = *(Company **)value;
    tern_ghost_destroy(company->own.ghost);
    for (size_t i = 0; i < company->seats.count; i++) {
        tern_ghost_destroy(company->seats.items[i].ghost);
    }
    tern_array_free(&company->seats);
    tern_free(company);
}

TERN_RESOURCE(TombCompany, presentation, destroy(destroy_company), opaque(Company *, company));

static void renew(Companion *companion, uint64_t level, uint32_t edition)
{
    tern_ghost_destroy(companion->ghost);
    *companion = (Companion){level ? tern_ghost_create(&(TernGhostDesc){.keep_seconds = KEEP_SECONDS}) : NULL, level,
                             edition, 0};
}

TERN_SYSTEM(record_own_pose, TOMB_READS(world), write_res(TombCompany, held))
{
    Company *company = held->company;
    Tomb storage;
    const Tomb *tomb = tomb_level_in_play(world, &storage);
    const bool online = tern_session_status(tern_resource(world, TernNet)->session).state == TERN_SESSION_ONLINE;
    const uint64_t level = online && tomb ? tomb->level->hash : 0, tick = tern_resource(world, TernTime)->tick;
    // A load takes the clock elsewhere.
    if (level != company->own.level || (level && tick != company->tick + 1)) {
        renew(&company->own, level, company->own.edition + 1);
    }
    company->tick = tick;
    if (level) {
        tomb_shade_record(tomb, company->own.ghost);
    }
}

static void put(uint8_t *bytes, uint64_t value, int count)
{
    for (int i = 0; i < count; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static uint64_t get(const uint8_t *bytes, int count)
{
    uint64_t value = 0;
    for (int i = 0; i < count; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

static void send_pose(Company *company, TernSession *session, float dt)
{
    Companion *own = &company->own;
    own->silent += dt;
    if (!own->ghost || own->silent < (company->tick == company->sent_tick ? STILL_SECONDS : SEND_SECONDS)) {
        return;
    }
    uint8_t packet[TERN_MAX_UNRELIABLE_BYTES];
    put(packet, own->level, 8);
    put(packet + 8, own->edition, 4);
    const size_t size = tern_ghost_pack(own->ghost, packet + TOMB_POSE_HEAD, sizeof packet - TOMB_POSE_HEAD);
    const TernSessionStatus status = tern_session_status(session);
    const TernPeer *self = status.state == TERN_SESSION_ONLINE ? tern_session_peer(session, status.seat) : NULL;
    if (size && self) {
        tern_session_send(session, &(TernMessage){.to = TERN_EVERYONE,
                                                  .room = status.hosting ? self->room : NULL,
                                                  .data = packet,
                                                  .size = TOMB_POSE_HEAD + size,
                                                  .tag = TOMB_POSE_TAG,
                                                  .unreliable = true});
        tern_session_flush(session);
    }
    own->silent = 0;
    company->sent_tick = company->tick;
}

static void take_pose(Companion *companion, const TernSessionEvent *event)
{
    const uint8_t *bytes = event->message.data;
    const uint64_t level = get(bytes, 8);
    const uint32_t edition = (uint32_t)get(bytes + 8, 4);
    if (companion->ghost && edition < companion->edition) {
        return;
    }
    if (!companion->ghost || edition != companion->edition) {
        renew(companion, level, edition);
    }
    // A pose that is refused is as one that was lost.
    if (companion->ghost &&
        tern_ghost_feed(companion->ghost, bytes + TOMB_POSE_HEAD, event->message.size - TOMB_POSE_HEAD)) {
        tern_ghost_set_info(companion->ghost, &(TernGhostInfo){.name = event->peer.name});
        companion->silent = 0;
    }
}

static void announce(TernWorld *world, const char *pattern, const char *name)
{
    char text[256];
    tern_fill(text, sizeof text, tern_tr(tern_resource(world, TernUi)->translations, pattern), ("name", .text = name));
    tomb_notify(world, text);
}

static void hear(TernWorld *world, Company *company, TernSession *session, const TernSessionEvent *event)
{
    const TernSessionStatus status = tern_session_status(session);
    const TernPeer *self = tern_session_peer(session, status.seat);
    const uint32_t seat = event->peer.seat;
    if (event->kind == TERN_SESSION_ENDED) {
        tomb_notify(world, event->text);
    }
    if (!self || seat == status.seat || seat > TERN_MAX_PEERS || strcmp(self->room, event->peer.room) != 0) {
        return;
    }
    while (company->seats.count <= seat) {
        tern_array_push(&company->seats, (Companion){0});
    }
    if (tomb_is_pose(event)) {
        take_pose(&company->seats.items[seat], event);
    } else if (event->kind != TERN_SESSION_MESSAGE) {
        renew(&company->seats.items[seat], 0, 0);
    }
    if (event->kind == TERN_SESSION_JOINED) {
        announce(world, "{name} is here", event->peer.name);
    } else if (event->kind == TERN_SESSION_LEFT) {
        announce(world, "{name} has left", event->peer.name);
    }
}

TERN_SYSTEM(keep_company, write_world(world))
{
    static const TernColor8 tints[] = {{255, 110, 100, 190}, {90, 220, 130, 190}, {255, 130, 220, 190},
                                       {250, 225, 80, 190},  {90, 220, 235, 190}, {175, 130, 255, 190},
                                       {255, 160, 70, 190},  {235, 235, 235, 190}};
    Company *company = tern_resource(world, TombCompany)->company;
    const TernNet *net = tern_edit_resource(world, TernNet);
    const float dt = tern_resource(world, TernFrame)->dt;
    tomb_pass_on_poses(net);
    for (size_t i = 0; i < net->event_count; i++) {
        hear(world, company, net->session, &net->events[i]);
    }
    send_pose(company, net->session, dt);

    Tomb storage;
    const Tomb *tomb = tomb_level_in_play(world, &storage);
    const uint64_t level = tomb ? tomb->level->hash : 0;
    for (size_t seat = 0; seat < company->seats.count; seat++) {
        Companion *companion = &company->seats.items[seat];
        if (companion->ghost && companion->silent > GONE_SECONDS) {
            renew(companion, 0, 0);
        } else if (companion->ghost && companion->level == level) {
            tern_ghost_show(
                world, companion->ghost,
                &(TernGhostShowOptions){.live = true, .delay = DELAY_SECONDS, .tint = tints[seat % TERN_COUNT(tints)]});
        } else if (companion->ghost) {
            tern_ghost_hide(world, companion->ghost);
        }
        companion->silent += dt;
    }
}

bool tomb_company_allow(TernApp *app)
{
    static const TernNetDesc desc = {.session = {.game = TOMB_COOP_GAME, .max_rate = TOMB_COOP_RATE},
                                     .keep_running = true};
    return tern_app_add_feature(app, tern_net_feature(), &desc);
}

bool tomb_company_setup(TernApp *app)
{
    if (!tern_resource(tern_app_world(app), TernNet)) {
        return true;
    }
    tern_set_resource(tern_app_world(app), (TombCompany, .company = TERN_NEW(Company)));
    return tern_add_system(app, record_own_pose, .after = {TOMB_AMBIENCE}) &&
           tern_add_system(app, keep_company, .stage = TERN_FRAME_UPDATE, .after = {TOMB_PLACE_FIGURES});
}
