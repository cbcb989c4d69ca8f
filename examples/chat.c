// Sessions with no app: a relay with rooms, and three players who talk through it over a bad link. All four are in this
// one process; each could as well be a program of its own, on another machine.
#include <stdio.h>
#include <tern/core.h>
#include <tern/net/session.h>

TERN_STRUCT(Line, (char, text, 80));

static void run_relay(TernSession *relay)
{
    tern_session_update(relay, 0.002f);
    for (TernSessionEvent event; tern_session_next(relay, &event);) {
        if (event.kind == TERN_SESSION_MESSAGE) {
            tern_session_send(relay, &event.message);
        }
    }
}

// Ada greets whoever she meets, and the others answer her. Returns false once she has her answer, or a session ends.
static bool run_player(TernSession *session, const char *name)
{
    bool going = true;
    tern_session_update(session, 0);
    for (TernSessionEvent event; tern_session_next(session, &event);) {
        const Line *line = tern_message_as(&event.message, Line);
        const bool ada = name[0] == 'A';
        if (event.kind == TERN_SESSION_JOINED && ada && event.peer.seat != tern_session_status(session).seat) {
            tern_session_post(session, (Line, "Anyone here?"), .to = TERN_EVERYONE);
        } else if (line) {
            printf("%s hears %s: %s\n", name, event.peer.name, line->text);
            going = !ada && tern_session_post(session, (Line, "Right behind you."), .to = event.peer.seat);
        } else if (event.kind == TERN_SESSION_ENDED) {
            printf("%s: %s\n", name, event.text);
            going = false;
        }
    }
    return going;
}

int main(void)
{
    char code[TERN_JOIN_CODE_SIZE];
    tern_join_code_make(code);
    TernSession *relay = tern_session_host(
        &(TernSessionDesc){.address = "127.0.0.1:0", .secret = code, .game = "Chat", .dedicated = true, .quiet = true});
    if (!relay) {
        fprintf(stderr, "%s\n", tern_error());
        return 1;
    }
    tern_session_accept(relay, Line);

    const char *const names[] = {"Ada", "Ben", "Cleo"}, *const rooms[] = {"caves", "caves", "city"};
    TernSession *players[TERN_COUNT(names)];
    bool going = true;
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        players[i] = tern_session_join(&(TernSessionDesc){.address = tern_session_status(relay).address,
                                                          .secret = code,
                                                          .game = "Chat",
                                                          .name = names[i],
                                                          .room = rooms[i],
                                                          .faults = {.delay = 0.02f, .loss = 0.05f}});
        if (players[i]) {
            tern_session_accept(players[i], Line);
        } else {
            fprintf(stderr, "%s\n", tern_error());
            going = false;
        }
    }
    while (going) {
        run_relay(relay);
        for (size_t i = 0; i < TERN_COUNT(names); i++) {
            going &= run_player(players[i], names[i]);
        }
    }
    for (size_t i = 0; i < TERN_COUNT(names); i++) {
        tern_session_destroy(players[i]);
    }
    tern_session_destroy(relay);
    return 0;
}
