// Any message of replication's, to a host or to a client, and any patch in a replay's input record.
#include "net/meadow.h"
#include "net/replication/replication.h"
#include "net_rig.h"

static TernNet *net_of(TernApp *app)
{
    return tern_edit_resource(tern_app_world(app), TernNet);
}

static void step(TernApp **apps)
{
    TERN_ASSERT(tern_app_step(apps[0]) && tern_app_step(apps[1]), "%s", tern_error());
}

// An entry that sets one record of the first block to these words. Hardly any other way leads to a sound one.
static void wire_entry(Wire *wire, uint32_t version, Scan bytes)
{
    uint32_t words[UINT8_MAX + HEAD_WORDS] = {1, 0};
    const size_t index = scan_byte(&bytes) % BLOCK_SIZE;
    words[0] += (uint32_t)(scan_byte(&bytes) % 2) << 16;
    BlockState state = {.words = {words, HEAD_WORDS, 0}};
    while (bytes.left >= 2) {
        const uint32_t type = scan_byte(&bytes) % 8, count = scan_byte(&bytes) % 16;
        words[state.words.count++] = type << TYPE_SHIFT | count;
        for (size_t i = 0; i < count && state.words.count < UINT8_MAX; i++) {
            const uint32_t byte = scan_byte(&bytes);
            words[state.words.count++] = byte < 0xc0   ? byte % 8
                                         : byte < 0xe0 ? id_make(byte % 8, 1)
                                                       : byte << 24 | 0x800000;
        }
    }
    for (size_t i = index; i < BLOCK_SIZE; i++) {
        state.ends[i] = (uint32_t)state.words.count;
    }
    Wire delta = {0};
    tern_delta_wire(&delta, &(BlockState){0}, &state);
    const uint32_t head[] = {0, version, 0, 0, (uint32_t)delta.count};
    for (size_t i = 0; i < TERN_COUNT(head); i++) {
        wire_number(wire, head[i]);
    }
    wire_bytes(wire, delta.items, delta.count);
    tern_array_free(&delta);
}

// Straight to the decoders, since over the network the first bad message would be the last.
static void take_step(TernApp **apps, unsigned action, Scan bytes, uint32_t number)
{
    Replication *host = replication_of(tern_app_world(apps[0])), *client = replication_of(tern_app_world(apps[1]));
    const bool to_client = action & 8;
    TernReplicaChunk chunk = {.size = (uint32_t)bytes.left};
    Wire wire = {0};
    switch (action % 8) {
    case 0:
        tern_follow_take_piece(client, bytes);
        break;
    case 1:
        tern_follow_take_entry(client, bytes);
        break;
    case 2:
        tern_publish_take_acks(host, 1, bytes);
        break;
    case 3:
        tern_owned_take(host, 1, UINT32_MAX, bytes);
        break;
    case 4:
        tern_remote_events_take(to_client ? client : host, !to_client, bytes);
        break;
    case 5:
        tern_actions_take(host, 1, bytes);
        break;
    case 6:
        memcpy(chunk.bytes, bytes.at, TERN_MIN(bytes.left, PATCH_CHUNK));
        tern_post(apps[to_client], copy(TernReplicaChunk, chunk));
        break;
    default:
        wire_entry(&wire, 1000000 + number, bytes);
        tern_follow_take_entry(client, (Scan){wire.items, wire.count, false});
        tern_array_free(&wire);
        break;
    }
    // The host would drop a client that acknowledged what it never sent.
    client->follower.acks.count = 0;
    if (action & 16) {
        step(apps);
    }
}

static void start_anew(TernApp **apps)
{
    for (int i = 0; i < 2; i++) {
        if (apps[i]) {
            Transport *transport = &net_of(apps[i])->session->transport;
            for (size_t k = 0; k < transport->connection_count; k++) {
                tern_connection_release(transport, &transport->connections[k]);
            }
            tern_app_destroy(apps[i]);
        }
        apps[i] = meadow_create((TernAppDesc){0}, &(TernNetDesc){{.timeout = 600, .max_peers = 1}, true});
    }
    step(apps);
    tern_spawn(tern_app_world(apps[0]), (Sheep, .speed = 1), (TernTransform), (Diary));
    TernNet *host = net_of(apps[0]), *client = net_of(apps[1]);
    tern_net_host(host, &(TernSessionDesc){.address = "127.0.0.1:0"});
    tern_net_join(client,
                  &(TernSessionDesc){.address = tern_session_status(host->session).address, .secret = host->join_code});
    for (int ticks = 0; ticks < 12; ticks += tern_session_status(client->session).state != TERN_SESSION_JOINING) {
        step(apps);
    }
}

// A pair of apps takes as long to make as dozens of inputs do to run, so it serves many.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static TernApp *apps[2];
    static uint32_t inputs, entries;
    tern_log_set_sink((TernLogSink){.write = discard});
    if (inputs++ % 256 == 0 || tern_session_status(net_of(apps[1])->session).state != TERN_SESSION_ONLINE) {
        start_anew(apps);
    }
    Scan input = {data, size, false}, bytes;
    for (unsigned action = 0, steps = 0; steps < 16 && next_step(&input, &action, &bytes); steps++) {
        take_step(apps, action, bytes, entries++);
    }
    step(apps);
    Replication *client = replication_of(tern_app_world(apps[1]));
    tern_follow_clear(&client->follower);
    client->starting_over = true;
    return 0;
}
