// Events that cross the network.
#include "net/replication/replication.h"

// A presentation system, so that it changes no hash and `--check` does not send twice.
static bool collect(const TernBatch *batch)
{
    const RemoteEvent *event = batch->user;
    const TernEvents *sent = batch->data[0];
    Replication *replication = event->replication;
    for (size_t i = 0; replication->online && event->from_clients != replication->hosting && i < sent->count; i++) {
        wire_word(&replication->outbox, event->index);
        wire_bytes(&replication->outbox, (const char *)sent->items + i * event->type->size, event->type->size);
    }
    return true;
}

bool tern_remote_events_add_sender(Replication *replication, RemoteEvent *event)
{
    char *name = tern_text_format("replicate(%s)", event->type->name);
    const TernSystem system = {
        .name = name, .run = collect, .user = event, .params = {{.kind = TERN_PARAM_RECEIVE, .type = event->type}}};
    const bool added = tern_app_add_system_desc(replication->app, &system,
                                                &(TernSystemOptions){.stage = TERN_LAST, .presentation = true});
    tern_free(name);
    return added;
}

static void send_one(Replication *replication, const ValueCodec *codec, const RemoteEvent *event, const char *value)
{
    uint32_t to = event->from_clients ? TERN_HOST : TERN_EVERYONE;
    if (event->seat && !event->from_clients) {
        memcpy(&to, value + event->seat->offset, sizeof to);
    }
    Wire *wire = &replication->wire;
    wire->count = 0;
    wire_number(wire, replication->tick);
    wire_number(wire, event->index);
    if (tern_value_wire(codec, wire, event->type, value)) {
        send_wire(replication, to, TAG_EVENT, wire, !event->unreliable);
    } else {
        tern_log(TERN_LOG_ERROR, "not sent: %s", tern_error());
    }
}

void tern_remote_events_send(Replication *replication)
{
    const ValueCodec codec = replication->hosting ? tern_publish_codec(replication)
                                                  : tern_replica_codec(replication, replication->world, NULL);
    for (Scan scan = {replication->outbox.items, replication->outbox.count, false}; scan.left;) {
        const RemoteEvent *event = replication->events.items[scan_word(&scan)];
        const size_t size = event->type->size;
        send_one(replication, &codec, event,
                 memcpy(scratch_value(replication, event->type), scan_bytes(&scan, size), size));
    }
    replication->outbox.count = 0;
}

bool tern_remote_events_take(Replication *replication, uint32_t seat, Scan scan)
{
    const uint32_t index = scan_number(&scan, UINT32_MAX);
    const RemoteEvent *event = index < replication->events.count ? replication->events.items[index] : NULL;
    if (!event || event->from_clients != replication->hosting) {
        return false;
    }
    const bool names = (event->type->flags & TERN_TYPE_HAS_ENTITIES) && replication->mapped_in != replication->tick;
    const ValueCodec codec = replication->hosting ? tern_publish_codec(replication)
                                                  : tern_replica_codec(replication, replication->world,
                                                                       names ? replication->replicas : NULL);
    replication->mapped_in = names ? replication->tick : replication->mapped_in;
    char *value = scratch_value(replication, event->type);
    if (!tern_value_scan(&codec, &scan, event->type, value) || !scan_done(&scan)) {
        return false;
    }
    if (event->seat && event->from_clients) {
        memcpy(value + event->seat->offset, &seat, sizeof seat);
    }
    tern_app_post(replication->app, (TernValue){event->type, value});
    tern_guest(replication, seat)->posted += event->type->size + POST_COST;
    return true;
}
