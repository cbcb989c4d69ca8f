// The flags of the feature "net".
#ifndef TERN_NET_FLAGS_H
#define TERN_NET_FLAGS_H

#include <tern/net/feature.h>

typedef struct NetFlags {
    const char *host, *join, *secret_file, *ticket_file, *world;
} NetFlags;

// Those that describe a session go into `desc`.
NetFlags tern_net_read_flags(TernApp *app, TernSessionDesc *desc);
// What a player at a terminal types, unseen. Null if there is no terminal. Free it with tern_secret_free.
char *tern_ask_for_secret(void);
// Returns whether there is a terminal to show it on, which no log reads.
bool tern_show_join_code(const char *code);

#endif
