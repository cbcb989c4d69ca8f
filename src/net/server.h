// What `--host` does for whoever runs a server: it keeps the world's file, and logs how the ticks are doing.
#ifndef TERN_NET_SERVER_H
#define TERN_NET_SERVER_H

#include <tern/app/loop.h>

// Times are in nanoseconds.
typedef struct Server {
    bool serving, quiet;
    const char *world; // May be null.
    uint64_t saved, logged;
    uint64_t tick_began, ticks, busy, longest;
} Server;

bool tern_server_begin(Server *server, TernApp *app, const char *world);
void tern_server_count_tick(Server *server);
void tern_server_tend(Server *server, TernApp *app);
bool tern_server_end(Server *server, TernApp *app);

#endif
