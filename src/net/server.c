#include "net/server.h"

#include "app/hooks.h"

#include <errno.h>
#include <tern/save/game.h>
#include <unistd.h>

static const uint64_t SAVE_NS = 300000000000, LOG_NS = 60000000000;

bool tern_server_begin(Server *server, TernApp *app, const char *world)
{
    *server = (Server){.world = world};
    // A file that cannot be written is better found now than after a day's play.
    const bool missing = world && access(world, F_OK) != 0 && errno == ENOENT;
    if (world && !(missing ? tern_save(app, world) : tern_load(app, world))) {
        return false;
    }
    server->saved = server->logged = tern_clock_ns();
    return true;
}

void tern_server_count_tick(Server *server)
{
    const uint64_t took = tern_clock_ns() - server->tick_began;
    server->ticks++;
    server->busy += took;
    server->longest = TERN_MAX(server->longest, took);
}

static void log_ticks(Server *server, uint64_t now)
{
    if (server->ticks && !server->quiet) {
        tern_log(TERN_LOG_INFO, "load: %.1f ticks a second, %.2f ms each, the longest %.2f ms",
                 (double)server->ticks * 1e9 / (double)(now - server->logged),
                 (double)server->busy * 1e-6 / (double)server->ticks, (double)server->longest * 1e-6);
    }
    server->logged = now;
    server->ticks = server->busy = server->longest = 0;
}

void tern_server_tend(Server *server, TernApp *app)
{
    if (!server->serving) {
        return;
    }
    const uint64_t now = tern_clock_ns();
    if (now > server->logged + LOG_NS) {
        log_ticks(server, now);
    }
    if (server->world && now > server->saved + SAVE_NS) {
        server->saved = now;
        if (!tern_save(app, server->world)) {
            tern_log(TERN_LOG_ERROR, "%s", tern_error());
        }
    }
}

// What a failed app holds is not to replace the last good save.
bool tern_server_end(Server *server, TernApp *app)
{
    if (!server->serving) {
        return true;
    }
    log_ticks(server, tern_clock_ns());
    if (!server->world || tern_app_has_failed(app)) {
        return true;
    }
    if (!tern_save(app, server->world)) {
        return false;
    }
    tern_log(TERN_LOG_INFO, "saved %s", server->world);
    return true;
}
