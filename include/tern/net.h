/// Online play. See docs/net.md.
#ifndef TERN_NET_H
#define TERN_NET_H

#include <tern/net/bad_link.h>
#include <tern/net/feature.h>
#include <tern/net/replication.h>
#include <tern/net/rollback.h>
#include <tern/net/session.h>

#endif
