/// A bad connection, for tests: a go-between on 127.0.0.1 that delays, drops, doubles and reorders datagrams. It has a
/// thread of its own, and any number of processes may join its address in place of the host's.
#ifndef TERN_NET_BAD_LINK_H
#define TERN_NET_BAD_LINK_H

#include <tern/core/base.h>

typedef struct TernBadLink TernBadLink;

/// What happens to each datagram, in each direction. Zero is a perfect link.
typedef struct TernLinkFaults {
    float delay;      ///< Seconds, one way: a round trip takes twice as long.
    float jitter;     ///< Up to so many seconds more.
    float loss;       ///< The chance, from 0 to 1, that it is dropped.
    float doubling;   ///< That it arrives twice.
    float reordering; ///< That it is held for 40 ms, so that later ones pass it.
    uint64_t seed;    ///< With it, the fate of each direction's n-th datagram is the same in every run.
} TernLinkFaults;

typedef struct TernBadLinkDesc {
    const char *address; ///< The host's, as "HOST:PORT". Required.
    TernLinkFaults faults;
    /// Sees each datagram as it comes in, on the link's thread, and may change its bytes. May be null.
    void (*watch)(void *user, bool to_host, void *data, size_t size);
    void *user;
} TernBadLinkDesc;

/// Returns null and sets tern_error() if the address is bad or there is no socket.
TERN_API TernBadLink *tern_bad_link_create(const TernBadLinkDesc *desc);
/// First delivers what is on its way. Accepts null.
TERN_API void tern_bad_link_destroy(TernBadLink *link);
/// The address to join.
TERN_API const char *tern_bad_link_address(const TernBadLink *link);
/// From now on. A `loss` of 1 pulls the cable. Any thread.
TERN_API void tern_bad_link_set(TernBadLink *link, TernLinkFaults faults);

/// Reads what `--bad-link` takes: "delay=50,jitter=10,loss=10,doubling=5,reordering=5,seed=1", in milliseconds and per
/// cent, each optional. Returns false and sets tern_error().
TERN_API bool tern_link_faults_parse(const char *text, TernLinkFaults *faults);

#endif
