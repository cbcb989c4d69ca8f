#include "ecs/events.h"

#include "ecs/commands.h"
#include "ecs/runner.h"

enum {
    INBOX_BYTES = 16 << 20
};

static void forget_older(Channel *channel)
{
    while (channel->older.count) {
        tern_free_aligned(tern_array_pop(&channel->older));
    }
}

static void drop_first(Store *store, Channel *channel, size_t count)
{
    const size_t size = channel->item->size;
    if (count > 0) {
        tern_values_drop(store, channel->item, channel->items, count);
        channel->count -= count;
        memmove(channel->items, channel->items + count * size, channel->count * size);
    }
    for (size_t i = 0; i < channel->readers.count; i++) {
        Reader *reader = channel->readers.items[i];
        reader->cursor -= TERN_MIN(reader->cursor, count);
    }
    forget_older(channel);
}

void tern_channel_clear(Store *store, Channel *channel)
{
    drop_first(store, channel, channel->count);
}

void tern_reader_open(Store *store, Reader *reader, const TernType *subject, bool removals, Domain domain)
{
    TypeState *state = tern_type_state(store, subject);
    Channel **channel = removals ? &state->removals[domain] : &state->events[domain];
    if (!*channel) {
        *channel = TERN_NEW(Channel);
        (*channel)->subject = subject;
        (*channel)->item = removals ? TERN_TYPE(TernEntity) : subject;
        (*channel)->domain = domain;
        (*channel)->visible = SIZE_MAX;
        tern_array_push(&store->channels, *channel);
        for (size_t i = 0; removals && i < store->ordered.count; i++) {
            tern_table_refresh(store, store->ordered.items[i]);
        }
    }
    *reader = (Reader){.channel = *channel, .cursor = (*channel)->count};
    tern_array_push(&(*channel)->readers, reader);
}

static void drop_seen(Store *store, Channel *channel)
{
    size_t seen = channel->count;
    for (size_t i = 0; i < channel->readers.count; i++) {
        seen = TERN_MIN(seen, channel->readers.items[i]->cursor);
    }
    drop_first(store, channel, seen);
}

void tern_reader_close(Store *store, Reader *reader)
{
    Channel *channel = reader->channel;
    for (size_t i = channel->readers.count; i-- > 0;) {
        if (channel->readers.items[i] == reader) {
            tern_array_swap_remove(&channel->readers, i);
        }
    }
    drop_seen(store, channel);
    if (channel->readers.count) {
        return;
    }
    TypeState *state = tern_type_state(store, channel->subject);
    *(state->events[channel->domain] == channel ? &state->events[channel->domain] : &state->removals[channel->domain]) =
        NULL;
    for (size_t i = store->channels.count; i-- > 0;) {
        if (store->channels.items[i] == channel) {
            tern_array_swap_remove(&store->channels, i);
        }
    }
    tern_free_aligned(channel->items);
    tern_array_free(&channel->older);
    tern_array_free(&channel->readers);
    tern_free(channel);
}

void tern_reader_read(Reader *reader)
{
    const Channel *channel = reader->channel;
    const size_t end = TERN_MAX(TERN_MIN(channel->count, channel->visible), reader->cursor);
    const char *first = channel->items ? channel->items + reader->cursor * channel->item->size : NULL;
    reader->events = (TernEvents){first, end - reader->cursor};
    reader->cursor = end;
    reader->idle = 0;
}

void *tern_channel_append(Channel *channel, const void *items, size_t count)
{
    const size_t size = channel->item->size;
    if (channel->count + count > channel->capacity || !channel->items) {
        channel->capacity = TERN_MAX((channel->count + count) * 2, 64);
        char *grown = tern_realloc_aligned(NULL, 0, channel->capacity * size, channel->item->alignment);
        if (channel->items) {
            memcpy(grown, channel->items, channel->count * size);
            tern_array_push(&channel->older, channel->items);
        }
        channel->items = grown;
    }
    char *copies = channel->items + channel->count * size;
    memcpy(copies, items, count * size);
    channel->count += count;
    return copies;
}

static void hand_out(Store *store, const TernType *type, const void *events, size_t count, Channel *simulation,
                     Channel *presentation)
{
    if (simulation) {
        tern_channel_append(simulation, events, count);
    }
    if (presentation) {
        void *copies = tern_channel_append(presentation, events, count);
        tern_values_clone(store, store, type, copies, simulation ? count : 0);
    }
    if (!simulation && !presentation) {
        tern_values_drop(store, type, events, count);
    }
}

void tern_events_deliver(Store *store, const TernType *type, const void *events, size_t count)
{
    const TypeState *state = known_type(store, type);
    Channel *simulation = state ? state->events[SIMULATION] : NULL;
    Channel *presentation = state && !store->muted ? state->events[PRESENTATION] : NULL;
    if (!presentation || !store->sieve) {
        hand_out(store, type, events, count, simulation, presentation);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const char *event = (const char *)events + i * type->size;
        hand_out(store, type, event, 1, simulation, store->sieve(store->sieve_user, type, event) ? presentation : NULL);
    }
}

void tern_events_end_pass(Store *store, Domain pass)
{
    for (size_t c = 0; c < store->channels.count; c++) {
        Channel *channel = store->channels.items[c];
        if (channel->count == 0 || channel->domain < pass || (channel->domain == PRESENTATION && store->muted)) {
            continue;
        }
        for (size_t i = 0; i < channel->readers.count; i++) {
            Reader *reader = channel->readers.items[i];
            const size_t waiting = channel->count - reader->cursor;
            reader->idle += waiting > 0;
            if (reader->idle > TERN_EVENT_PATIENCE && waiting > TERN_EVENT_BACKLOG) {
                reader->cursor += waiting - TERN_EVENT_BACKLOG;
                store->dropped_events += waiting - TERN_EVENT_BACKLOG;
            }
        }
        drop_seen(store, channel);
    }
}

static Channel *queue_channel(const Store *store, const TernType *type)
{
    const TypeState *state = known_type(store, type);
    return state ? state->events[type->flags & TERN_TYPE_PRESENTATION ? PRESENTATION : SIMULATION] : NULL;
}

bool tern_queue_begin(Store *store, const TernType *type)
{
    Channel *channel = queue_channel(store, type);
    if (channel) {
        channel->visible = channel->count;
    }
    return channel && channel->count > 0;
}

void tern_queue_end(Store *store, const TernType *type)
{
    Channel *channel = queue_channel(store, type);
    if (channel) {
        drop_first(store, channel, TERN_MIN(channel->visible, channel->count));
        channel->visible = SIZE_MAX;
    }
}

void tern_inbox_add(Inbox *inbox, TernValue event)
{
    void *copy = tern_arena_alloc(&inbox->values, event.type->size, event.type->alignment);
    copy_item(copy, value_data(event), event.type->size);
    tern_array_push(&inbox->events, (TernValue){event.type, copy});
    inbox->bytes += sizeof event + event.type->size;
}

static void check_recordable(const TernType *type)
{
    TERN_ASSERT(
        !(type->flags & (TERN_TYPE_HAS_LISTS | TERN_TYPE_HAS_OPAQUE | OUTSIDE_SIMULATION)),
        "%s cannot go in the input record: it must be simulation data, with arrays in place of lists and strings",
        type->name);
}

void tern_inbox_post(Store *store, TernValue event)
{
    check_recordable(event.type);
    if (store->inbox.bytes + sizeof event + event.type->size > INBOX_BYTES) {
        store->dropped_events++;
    } else {
        tern_inbox_add(&store->inbox, event);
    }
}

void tern_inbox_clear(Inbox *inbox)
{
    inbox->events.count = inbox->bytes = 0;
    tern_arena_reset(&inbox->values);
}

void tern_inbox_free(Inbox *inbox)
{
    tern_array_free(&inbox->events);
    tern_arena_free(&inbox->values);
}

static Outbox *find_outbox(const TernWorld *world, const TernType *type)
{
    const Runner *runner = world->runner;
    TERN_ASSERT(runner, "a system used the app's own world; give it a world(w) parameter and use that");
    for (size_t i = 0; i < runner->sends.count; i++) {
        if (runner->sends.items[i] == type) {
            return &world->lane->outboxes[i];
        }
    }
    tern_panic(__FILE__, __LINE__, "system %s sends %s without declaring it; add the parameter send(%s)", runner->name,
               type->name, type->name);
}

void tern_event_send(TernWorld *world, TernValue value)
{
    const TernType *type = value.type;
    const bool posted = world->author.domain == PRESENTATION && !(type->flags & TERN_TYPE_PRESENTATION);
    if (world->mode == VIEW_DIRECT && posted) {
        tern_inbox_post(world->store, value);
    } else if (world->mode == VIEW_DIRECT) {
        tern_events_deliver(world->store, type, value_data(value), 1);
    } else if (posted) {
        find_outbox(world, type);
        check_recordable(type);
        tern_commands_record(&world->lane->commands, world, COMMAND_POST, (TernEntity){0, 0}, &value, 1);
    } else {
        Outbox *outbox = find_outbox(world, type);
        copy_fresh(bytes_extend(&outbox->bytes, type->size), value_data(value), type->size);
        outbox->count++;
    }
}
