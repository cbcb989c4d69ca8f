#include "net/flags.h"

#include "app/hooks.h"
#include "net/transport/secret.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

enum {
    MAX_SECONDS = 86400
};

static const char *text_or(TernApp *app, const char *name, const char *fallback, const char *help)
{
    const char *given = tern_app_flag(app, name, "NAME", help);
    return given ? given : fallback;
}

static void read_session(TernApp *app, TernSessionDesc *desc)
{
    desc->name = text_or(app, "--name", desc->name, "the name that other players see");
    desc->room = text_or(app, "--room", desc->room, "the room to join");
    desc->max_peers =
        (int)tern_app_number(app, "--max-peers", desc->max_peers, 1, TERN_MAX_PEERS, "how many may join this host");
    const int64_t timeout =
        tern_app_number(app, "--timeout", 0, 1, MAX_SECONDS, "seconds of silence after which a connection is lost");
    const int64_t patience =
        tern_app_number(app, "--patience", -1, 0, MAX_SECONDS, "seconds for which a lost player may then come back");
    desc->timeout = timeout ? (float)timeout : desc->timeout;
    if (patience >= 0) {
        desc->patience = patience ? (float)patience : -1;
    }
}

NetFlags tern_net_read_flags(TernApp *app, TernSessionDesc *desc)
{
    NetFlags flags;
    flags.host = tern_app_flag(app, "--host", "[IP:]PORT", "let others join; port 0 lets the system choose");
    flags.join = tern_app_flag(app, "--join", "HOST:PORT", "join a host");
    flags.secret_file = tern_app_flag(app, "--secret-file", "FILE",
                                      "the join code or password, in place of TERN_SECRET; a host makes a missing one");
    const bool dedicated = tern_app_switch(app, "--dedicated", "nobody plays at this host, which runs headless");
    desc->dedicated |= dedicated;
    flags.world = tern_app_flag(app, "--world", "FILE", "a host's save: loaded if it is there, and kept up to date");
    read_session(app, desc);
    flags.ticket_file =
        tern_app_flag(app, "--ticket-file", "FILE", "keeps a client's seat if the program starts again");
    const char *faults =
        tern_app_flag(app, "--bad-link", "FAULTS", "join through a bad link, such as delay=50,jitter=10,loss=10");
    if (faults && !tern_link_faults_parse(faults, &desc->faults)) {
        tern_set_error("--bad-link: %s", tern_error());
        tern_app_misuse(app, tern_error());
    }
    if (flags.host && (flags.join || faults || flags.ticket_file)) {
        tern_app_misuse(app, "--join, --bad-link and --ticket-file are for a client, and do not go with --host");
    }
    if (!flags.host && (dedicated || flags.world)) {
        tern_app_misuse(app, "--dedicated and --world need --host");
    }
    const char *const why = "every user of a machine can read a command line; use --secret-file or TERN_SECRET";
    tern_app_forbid_flag(app, "--secret", why);
    tern_app_forbid_flag(app, "--password", why);
    return flags;
}

char *tern_ask_for_secret(void)
{
    struct termios before;
    if (!isatty(STDERR_FILENO) || tcgetpgrp(STDIN_FILENO) != getpgrp() || tcgetattr(STDIN_FILENO, &before) != 0) {
        return NULL;
    }
    struct termios unseen = before;
    // Without ISIG, Ctrl-C ends the line rather than the process, which would leave the terminal mute.
    unseen.c_lflag = (unseen.c_lflag & ~(tcflag_t)(ECHO | ISIG)) | ECHONL;
    unseen.c_cc[VEOL] = before.c_cc[VINTR];
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &unseen);
    fputs("Join code or password: ", stderr);
    char line[NET_MAX_SECRET + 2];
    const ssize_t size = read(STDIN_FILENO, line, sizeof line);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &before);
    char *secret = size > 1 && line[size - 1] == '\n' ? tern_text_format("%.*s", (int)size - 1, line) : NULL;
    sodium_memzero(line, sizeof line);
    return secret;
}

bool tern_show_join_code(const char *code)
{
    return isatty(STDOUT_FILENO) && printf("Join code: %s\n", code) > 0;
}
