#include "core/mutex.h"
#include "core/pool.h"
#include "net/transport/address.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <tern/net/bad_link.h>

enum {
    MAX_CLIENTS = 128, // Past them, the one that has been silent longest is forgotten.
    MAX_HELD = 8192,   // Past them, datagrams are dropped, as by a router.
    MAX_DATAGRAM = 2048,
    READS_AT_ONCE = 256,
    IDLE_MS = 10,
    MAX_DELAY_MS = 10000,
};

static const double REORDER_SECONDS = 0.04;

// Each client has a socket of its own toward the host, which so tells them apart.
typedef struct Client {
    ENetAddress address;
    ENetSocket socket;
    double heard;
    uint64_t counts[2];
} Client;

typedef struct Held {
    double due;
    size_t client, size;
    bool to_host;
    void *data;
} Held;

struct TernBadLink {
    TernBadLinkDesc desc;
    TernMutex lock; // Of the faults.
    ENetAddress host;
    AddressText address;
    ENetSocket front;
    Client clients[MAX_CLIENTS];
    size_t client_count;
    TERN_ARRAY(Held) held; // The soonest is last.
    atomic_bool stopping;
    TernTask *task;
};

static double seconds_now(void)
{
    return (double)tern_clock_ns() * 1e-9;
}

static ENetSocket open_socket(ENetAddress *address)
{
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL || enet_socket_bind(socket, address) || enet_socket_get_address(socket, address)) {
        tern_set_error("a bad link cannot open a socket: %s", strerror(errno));
        enet_socket_destroy(socket);
        return ENET_SOCKET_NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, 1 << 20);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    return socket;
}

static size_t client_at(TernBadLink *link, ENetAddress address)
{
    size_t oldest = 0;
    for (size_t i = 0; i < link->client_count; i++) {
        if (address_equal(link->clients[i].address, address)) {
            return i;
        }
        oldest = link->clients[i].heard < link->clients[oldest].heard ? i : oldest;
    }
    if (link->client_count == MAX_CLIENTS) {
        enet_socket_destroy(link->clients[oldest].socket);
    } else {
        oldest = link->client_count++;
    }
    ENetAddress own = address_facing(link->host);
    link->clients[oldest] = (Client){.address = address, .socket = open_socket(&own)};
    return oldest;
}

static void hold(TernBadLink *link, Held held, const void *data)
{
    if (link->held.count == MAX_HELD) {
        return;
    }
    held.data = memcpy(tern_alloc(held.size), data, held.size);
    tern_array_push(&link->held, held);
    size_t i = link->held.count - 1;
    for (; i > 0 && link->held.items[i - 1].due <= held.due; i--) {
        link->held.items[i] = link->held.items[i - 1];
    }
    link->held.items[i] = held;
}

static void decide_fate(TernBadLink *link, Held held, void *data)
{
    if (link->desc.watch) {
        link->desc.watch(link->desc.user, held.to_host, data, held.size);
    }
    tern_mutex_lock(&link->lock);
    const TernLinkFaults faults = link->desc.faults;
    tern_mutex_unlock(&link->lock);
    const uint64_t stream = tern_hash_combine(faults.seed, 2 * held.client + held.to_host);
    TernRandom random = {.key = tern_hash_combine(stream, link->clients[held.client].counts[held.to_host]++)};
    if (tern_random_float(&random) < faults.loss) {
        return;
    }
    const double now = seconds_now();
    for (int copies = 1 + (tern_random_float(&random) < faults.doubling); copies > 0; copies--) {
        held.due = now + faults.delay + faults.jitter * tern_random_float(&random);
        held.due += tern_random_float(&random) < faults.reordering ? REORDER_SECONDS : 0;
        hold(link, held, data);
    }
}

// `client` is past the last for the socket that clients send to.
static void read_socket(TernBadLink *link, ENetSocket socket, size_t client)
{
    uint8_t data[MAX_DATAGRAM];
    ENetBuffer buffer = {.data = data, .dataLength = sizeof data};
    ENetAddress from;
    for (int i = 0, size; i < READS_AT_ONCE && (size = enet_socket_receive(socket, &from, &buffer, 1)) > 0; i++) {
        Held held = {.client = client, .size = (size_t)size, .to_host = socket == link->front};
        if (held.to_host) {
            held.client = client_at(link, from);
            link->clients[held.client].heard = seconds_now();
        }
        decide_fate(link, held, data);
    }
}

// Returns the milliseconds until the next is due.
static int deliver(TernBadLink *link)
{
    while (link->held.count) {
        const double left = link->held.items[link->held.count - 1].due - seconds_now();
        if (left > 0) {
            return (int)TERN_MIN(left * 1000 + 1, IDLE_MS);
        }
        const Held held = tern_array_pop(&link->held);
        const Client *client = &link->clients[held.client];
        tern_datagram_send(held.to_host ? client->socket : link->front, held.to_host ? link->host : client->address,
                           held.data, held.size);
        tern_free(held.data);
    }
    return IDLE_MS;
}

static void run(void *user)
{
    TernBadLink *link = user;
    for (bool last = false; !last;) {
        last = atomic_load(&link->stopping);
        struct pollfd sockets[MAX_CLIENTS + 1];
        const size_t count = link->client_count;
        for (size_t i = 0; i <= count; i++) {
            sockets[i] = (struct pollfd){i < count ? link->clients[i].socket : link->front, POLLIN, 0};
        }
        const int wait = deliver(link);
        poll(sockets, count + 1, last ? 0 : wait);
        for (size_t i = 0; i <= count; i++) {
            if (sockets[i].revents) {
                read_socket(link, sockets[i].fd, i);
            }
        }
    }
    for (int wait = deliver(link); link->held.count; wait = deliver(link)) {
        poll(NULL, 0, wait);
    }
}

TernBadLink *tern_bad_link_create(const TernBadLinkDesc *desc)
{
    ENetAddress host, own = {ENET_HOST_TO_NET_32(0x7f000001), 0};
    if (!tern_net_start_libraries() || !tern_address_parse(desc->address, false, &host)) {
        return NULL;
    }
    const ENetSocket front = open_socket(&own);
    if (front == ENET_SOCKET_NULL) {
        return NULL;
    }
    TernBadLink *link = TERN_NEW(TernBadLink);
    link->desc = *desc;
    link->host = host;
    link->front = front;
    link->address = tern_address_text(own);
    tern_mutex_init(&link->lock);
    link->task = tern_task_try_start(run, link);
    if (!link->task) {
        tern_bad_link_destroy(link);
        tern_set_error("a bad link cannot start its thread");
        return NULL;
    }
    return link;
}

void tern_bad_link_destroy(TernBadLink *link)
{
    if (!link) {
        return;
    }
    atomic_store(&link->stopping, true);
    tern_task_finish(link->task);
    for (size_t i = 0; i < link->client_count; i++) {
        enet_socket_destroy(link->clients[i].socket);
    }
    enet_socket_destroy(link->front);
    tern_mutex_free(&link->lock);
    tern_array_free(&link->held);
    tern_free(link);
}

const char *tern_bad_link_address(const TernBadLink *link)
{
    return link->address.text;
}

void tern_bad_link_set(TernBadLink *link, TernLinkFaults faults)
{
    tern_mutex_lock(&link->lock);
    link->desc.faults = faults;
    tern_mutex_unlock(&link->lock);
}

// Digits with an optional fraction, in any locale. Returns how many characters that took.
static size_t read_decimal(const char *text, double *number)
{
    size_t i = 0;
    for (*number = 0; text[i] >= '0' && text[i] <= '9'; i++) {
        *number = *number * 10 + (text[i] - '0');
    }
    if (i && text[i] == '.') {
        double scale = 1;
        for (i++; text[i] >= '0' && text[i] <= '9'; i++) {
            scale /= 10;
            *number += scale * (text[i] - '0');
        }
    }
    return i;
}

static bool parse_setting(const char *text, size_t length, TernLinkFaults *faults)
{
    const struct {
        const char *name, *unit;
        float *value;
        double scale, most;
    } settings[] = {
        {"delay=", "ms", &faults->delay, 1000, MAX_DELAY_MS},
        {"jitter=", "ms", &faults->jitter, 1000, MAX_DELAY_MS},
        {"loss=", "%", &faults->loss, 100, 100},
        {"doubling=", "%", &faults->doubling, 100, 100},
        {"reordering=", "%", &faults->reordering, 100, 100},
        {"seed=", "", NULL, 1, UINT32_MAX},
    };
    for (size_t i = 0; i < TERN_COUNT(settings); i++) {
        const size_t name = strlen(settings[i].name);
        if (strncmp(text, settings[i].name, name) != 0) {
            continue;
        }
        double number = 0;
        const size_t end = name + read_decimal(text + name, &number), unit = strlen(settings[i].unit);
        const bool ends = end == length || (end + unit == length && strncmp(text + end, settings[i].unit, unit) == 0);
        if (end == name || !ends || number > settings[i].most) {
            return tern_set_error("\"%.*s\": it takes a number from 0 to %.0f%s", (int)length, text, settings[i].most,
                                  settings[i].unit);
        }
        if (settings[i].value) {
            *settings[i].value = (float)(number / settings[i].scale);
        } else {
            faults->seed = (uint64_t)number;
        }
        return true;
    }
    return tern_set_error("\"%.*s\" is none of delay=MS, jitter=MS, loss=PERCENT, doubling=PERCENT, reordering=PERCENT "
                          "and seed=N",
                          (int)length, text);
}

bool tern_link_faults_parse(const char *text, TernLinkFaults *faults)
{
    TernLinkFaults read = {0};
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        const size_t length = strcspn(text, ", ");
        if (!parse_setting(text, length, &read)) {
            return false;
        }
        text += length;
    }
    *faults = read;
    return true;
}
