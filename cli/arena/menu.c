// The controls, and the menu that plays, hosts and joins.
#include "view.h"

#include <ctype.h>
#include <stdio.h>
#include <tern/input.h>
#include <tern/save/replay.h>
#include <tern/ui.h>

TERN_ENUM(ArenaPage, ARENA_TITLE_PAGE, ARENA_HOST_PAGE, ARENA_JOIN_PAGE, ARENA_NO_PAGE, ARENA_PAUSE_PAGE);

#define TERN_DEFAULTS_ArenaMenu (.port = "7777")
TERN_RESOURCE(ArenaMenu, presentation, (ArenaPage, page), (char, name, 20), (char, port, 64), (char, address, 64),
              (char, code, 64), (char, message, 256));

static void go(ArenaMenu *menu, ArenaPage page, const char *message)
{
    menu->page = page;
    snprintf(menu->message, sizeof menu->message, "%s", message);
    menu->message[0] = (char)toupper((unsigned char)message[0]);
}

static void title_page(TernUi *ui, ArenaMenu *menu, const TernWorld *world)
{
    tern_ui_label(ui, "Run with WASD or the arrows, and dash into the ball with Space. Five goals win.");
    const char *const choices[] = {"Play against bots", "Host a game", "Join a game"};
    const ArenaPage pages[] = {ARENA_NO_PAGE, ARENA_HOST_PAGE, ARENA_JOIN_PAGE};
    for (size_t i = 0; i < TERN_COUNT(choices); i++) {
        if (tern_ui_button(ui, choices[i])) {
            go(menu, pages[i], "");
        }
    }
    tern_ui_settings(ui);
    if (tern_ui_button(ui, "Quit")) {
        tern_quit(world, 0);
    }
}

static void online_page(TernUi *ui, ArenaMenu *menu, TernNet *net, bool hosts)
{
    tern_ui_text_box(ui, "Your name", menu->name, sizeof menu->name);
    tern_ui_text_box(ui, hosts ? "Port" : "Address", hosts ? menu->port : menu->address, sizeof menu->address);
    if (!hosts) {
        tern_ui_text_box(ui, "Join code", menu->code, sizeof menu->code);
    }
    if (tern_ui_button(ui, hosts ? "Host" : "Join")) {
        const char *name = menu->name[0] ? menu->name : NULL;
        const bool begun =
            hosts
                ? tern_net_host(net, &(TernSessionDesc){.address = menu->port, .name = name})
                : tern_net_join(net, &(TernSessionDesc){.address = menu->address, .secret = menu->code, .name = name});
        go(menu, begun ? ARENA_NO_PAGE : menu->page, begun ? "" : tern_error());
    }
    if (tern_ui_button(ui, "Back") || tern_ui_back(ui)) {
        go(menu, ARENA_TITLE_PAGE, "");
    }
}

static void pause_page(TernUi *ui, ArenaMenu *menu, TernNet *net)
{
    if (tern_ui_button(ui, "Back to the game") || tern_ui_back(ui)) {
        go(menu, ARENA_NO_PAGE, "");
    }
    tern_ui_settings(ui);
    if (tern_ui_button(ui, "Leave")) {
        tern_net_leave(net);
        go(menu, ARENA_TITLE_PAGE, "");
    }
}

TERN_SYSTEM(run_menu, world(world), write_res(ArenaMenu, menu), write_res(TernUi, ui), write_res(TernNet, net),
            write_res(TernRollback, rollback), res(TernControls, controls), res(TernReplay, replay))
{
    const bool online = tern_session_status(net->session).state != TERN_SESSION_OFFLINE;
    for (size_t i = 0; i < net->event_count && !online; i++) {
        if (net->events[i].kind == TERN_SESSION_ENDED && menu->page >= ARENA_NO_PAGE) {
            const bool refused = net->events[i].reason >= TERN_NET_NO_ANSWER;
            go(menu, refused ? ARENA_JOIN_PAGE : ARENA_TITLE_PAGE, net->events[i].text);
        }
    }
    if (menu->page < ARENA_NO_PAGE && (online || replay->state == TERN_REPLAY_PLAYING)) {
        go(menu, ARENA_NO_PAGE, "");
    }
    rollback->watching = menu->page < ARENA_NO_PAGE;
    if (menu->page == ARENA_NO_PAGE) {
        menu->page = tern_frame_action(controls, 0, "menu").pressed ? ARENA_PAUSE_PAGE : ARENA_NO_PAGE;
        return;
    }
    const char *const titles[] = {"Arena", "Host a game", "Join a game", "", "The game goes on"};
    tern_ui_panel(ui, .title = titles[menu->page], .width = 480);
    if (menu->message[0]) {
        tern_ui_next(ui, .color = TERN_RGB(0xff9c8a), .verbatim = true);
        tern_ui_label(ui, menu->message);
    }
    if (menu->page == ARENA_TITLE_PAGE) {
        title_page(ui, menu, world);
    } else if (menu->page == ARENA_PAUSE_PAGE) {
        pause_page(ui, menu, net);
    } else {
        online_page(ui, menu, net, menu->page == ARENA_HOST_PAGE);
    }
    tern_ui_end(ui);
}

TERN_SYSTEM(show_connection, res(TernNet, net), res(TernRollback, rollback), write_res(TernHud, hud))
{
    const TernSessionStatus status = tern_session_status(net->session);
    const TernPeer *me = status.state == TERN_SESSION_ONLINE ? tern_session_peer(net->session, status.seat) : NULL;
    const char *text = "";
    if (status.state == TERN_SESSION_RECONNECTING) {
        text = "The connection is lost. Trying to get back...";
    } else if (rollback->state == TERN_ROLLBACK_JOINING) {
        text = tern_hud_format(hud, "Joining %s...", status.address);
    } else if (rollback->state == TERN_ROLLBACK_WAITING) {
        text = "Waiting for the host...";
    } else if (rollback->state == TERN_ROLLBACK_HOSTING) {
        text = tern_hud_format(hud, net->join_code[0] ? "Hosting on %s      Join code: %s" : "Hosting on %s%s",
                               status.address, net->join_code);
    } else if (me) {
        text = tern_hud_format(hud, "Ping %.0f ms, %u ticks ahead", (double)me->round_trip * 1000, rollback->predicted);
    }
    tern_hud_text(hud, hud->size.x / 2, hud->size.y - 16, text, .anchor = {0.5f, 1}, .size = 24, .outline = 2);
}

static const TernBinding bindings[] = {
    {.action = "right", .control = TERN_KEY_D},
    {.action = "right", .control = TERN_KEY_A, .scale = -1},
    {.action = "right", .control = TERN_KEY_RIGHT},
    {.action = "right", .control = TERN_KEY_LEFT, .scale = -1},
    {.action = "up", .control = TERN_KEY_W},
    {.action = "up", .control = TERN_KEY_S, .scale = -1},
    {.action = "up", .control = TERN_KEY_UP},
    {.action = "up", .control = TERN_KEY_DOWN, .scale = -1},
    {.action = "right", .control = TERN_PAD_LEFT_X},
    {.action = "up", .control = TERN_PAD_LEFT_Y},
    {.action = "dash", .control = TERN_KEY_SPACE},
    {.action = "dash", .control = TERN_PAD_SOUTH},
    {.action = "menu", .control = TERN_KEY_ESCAPE, .frame_only = true},
    {.action = "menu", .control = TERN_PAD_START, .frame_only = true},
};

static bool setup(TernApp *app, const void *argument)
{
    (void)argument;
    TernWorld *world = tern_app_world(app);
    for (size_t i = 0; i < TERN_COUNT(bindings); i++) {
        tern_controls_bind(tern_controls(app), &bindings[i]);
    }
    const bool plays =
        tern_app_switch(app, "--play", "play against bots at once") || tern_resource(world, TernOptions)->headless;
    tern_set_resource(world, (ArenaMenu, .page = plays ? ARENA_NO_PAGE : ARENA_TITLE_PAGE));
    return tern_add_system(app, run_menu, .stage = TERN_FRAME_UPDATE) &&
           tern_add_system(app, show_connection, .stage = TERN_FRAME_UPDATE);
}

const TernFeature arena_menu_feature = {.name = "arena_menu", .setup = setup, .presentation = true};
