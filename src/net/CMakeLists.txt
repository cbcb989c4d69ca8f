pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)

tern_module(net PART sim
    SOURCES
        bad_link.c feature.c flags.c server.c stop.c values.c wire.c
        replication/actions.c replication/apply.c replication/delta.c replication/events.c replication/feature.c
        replication/follow.c replication/glide.c replication/inbox.c replication/owned.c replication/publish.c
        replication/roster.c replication/show.c
        session/client.c session/host.c session/messages.c session/session.c
        transport/address.c transport/connection.c transport/datagrams.c transport/handshake.c transport/loose.c
        transport/seal.c transport/secret.c transport/transport.c
    LINKS PkgConfig::ENET PkgConfig::SODIUM)
include(rollback/sources.cmake)
