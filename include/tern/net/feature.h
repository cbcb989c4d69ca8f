/// An app's session, and the flags that start it. It does not touch the simulation: replication and rollback, which
/// build on it, do.
#ifndef TERN_NET_FEATURE_H
#define TERN_NET_FEATURE_H

#include <tern/app.h>
#include <tern/net/session.h>

typedef struct TernNetDesc {
    /// Defaults, which flags override. `game` is the app's title unless given, and every tern_app_set_version is added
    /// to `versions`. An `address` here starts nothing. The strings must last as long as the app.
    TernSessionDesc session;
    /// A headless app goes on when its session ends. By default it ends too, with status 1 unless the host closed it.
    bool keep_running;
} TernNetDesc;

/// "net": TernNet, and the flags `--host`, `--join`, `--dedicated`, `--secret-file`, `--name`, `--room`,
/// `--ticket-file`, `--max-peers`, `--timeout`, `--patience`, `--bad-link` and `--world`. Its argument is a
/// TernNetDesc, or null. With a session, a headless app keeps its tick rate and ends cleanly on SIGTERM.
TERN_API const TernFeature *tern_net_feature(void);

/// For frames. The feature updates the session; a system declares `write_res` to send through it.
TERN_RESOURCE(TernNet, presentation,
              opaque(TernSession *, session),           ///< Null until there is one. One that has ended stays.
              opaque(const TernSessionEvent *, events), ///< Those since the frame before, for this frame.
              opaque(size_t, event_count),              //
              opaque(const char *, join_code),          ///< To show: the one that hosting made up, or "".
              opaque(struct TernNetWorks *, works));    ///< Private.

/// For menus. These end any session, and start another. What `desc` leaves at zero is as the flags and the TernNetDesc
/// have it. Hosting with no secret at all makes up a join code. They return false and set tern_error().
TERN_API bool tern_net_host(TernNet *net, const TernSessionDesc *desc);
TERN_API bool tern_net_join(TernNet *net, const TernSessionDesc *desc);
TERN_API void tern_net_leave(TernNet *net);

/// tern_session_accept for this and every later session.
#define tern_net_accept(app, Type) tern_net_accept_type((app), TERN_TYPE(Type))
TERN_API void tern_net_accept_type(TernApp *app, const TernType *type);

#endif
