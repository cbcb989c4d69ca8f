// What replication and rollback need of the feature "net". Their set-up adds it, with a null argument, unless
// tern_app_provider(app, "net") finds it.
//
// The feature updates the session before each frame, in `supply`, and in `between`, so its hooks come before those of a
// feature that was set up after it. What those send goes out at once with tern_session_flush.
#ifndef TERN_NET_INTERNAL_H
#define TERN_NET_INTERNAL_H

#include <tern/net/feature.h>

// The engine's own tags, which frames never see. Rollback has TAG_ROLLBACK and all above it.
enum {
    TAG_REPLICATION = TERN_MAX_MESSAGE_TAG + 1,
    TAG_ROLLBACK = 192,
};

// Gets every event, while no system is running. Each session's last is TERN_SESSION_ENDED, a host's too.
typedef void NetListener(TernApp *app, void *user, const TernSessionEvent *event);

// In a feature's set-up.
void tern_net_listen(TernApp *app, NetListener *listener, void *user);
void tern_net_unlisten(TernApp *app, const void *user);
// Null if there is none.
TernSession *tern_net_session(TernApp *app);
// That of `--name` or the TernNetDesc, or null.
const char *tern_net_own_name(TernApp *app);
// Updates the session and calls the listeners, for a loop that runs neither frames nor ticks. Not from a listener.
void tern_net_pump(TernApp *app, float wait);
// Hosting then has seats for no more, counting a host that is not dedicated.
void tern_net_limit_players(TernApp *app, int players);
// Whether the app is headless, or has no means to open a window.
bool tern_net_is_headless(TernApp *app);
// Logs a server's load and writes its last save now, for one that will linger before it ends.
void tern_net_stop_serving(TernApp *app);

#define LARGEST_VALUE 1e6f // Of a client's action. Sums and squares of such stay finite.

static inline bool has_faults(TernLinkFaults faults)
{
    return faults.delay > 0 || faults.jitter > 0 || faults.loss > 0 || faults.doubling > 0 || faults.reordering > 0;
}

// tern_session_send with any tag.
bool tern_session_send_own(TernSession *session, const TernMessage *message);
// Ends the connection with a peer, or a client's with TERN_HOST, and tells both sides why.
void tern_session_drop(TernSession *session, uint32_t seat, TernNetReason reason, const char *why);
// Seconds of silence after which a connection is lost.
float tern_session_timeout(const TernSession *session);
// Bytes of reliable messages that have yet to leave for that seat.
size_t tern_session_backlog(const TernSession *session, uint32_t seat);

#endif
