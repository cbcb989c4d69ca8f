// Events. Each type has a channel for the simulation's readers and another for presentation's, so that neither how
// often frames run nor a rewind can disturb the other's.
#ifndef TERN_ECS_EVENTS_H
#define TERN_ECS_EVENTS_H

#include "ecs/store.h"

typedef struct Reader {
    Channel *channel;
    size_t cursor;
    uint64_t idle;     // Ticks and frames that ended with events waiting for it, since it last ran.
    TernEvents events; // What the running system was given.
} Reader;

struct Channel {
    const TernType *subject, *item; // For removals, the component and TernEntity.
    Domain domain;
    char *items;
    size_t count, capacity;
    size_t visible;           // In a queue's round, the events that were there when it began. Otherwise SIZE_MAX.
    TERN_ARRAY(void *) older; // Outgrown arrays, which a system that runs alone may still be reading.
    TERN_ARRAY(Reader *) readers;
};

// The reader starts after the events that are there.
void tern_reader_open(Store *store, Reader *reader, const TernType *subject, bool removals, Domain domain);
void tern_reader_close(Store *store, Reader *reader);
// Sets `events` and moves the cursor past them.
void tern_reader_read(Reader *reader);

// Returns the copies.
void *tern_channel_append(Channel *channel, const void *items, size_t count);
void tern_channel_clear(Store *store, Channel *channel);
// Hands events, with their lists, to whoever reads their type.
void tern_events_deliver(Store *store, const TernType *type, const void *events, size_t count);
// Forgets what every reader has seen. Call after each tick and each frame.
void tern_events_end_pass(Store *store, Domain pass);

// Begins a queue's round, and returns whether it holds anything.
bool tern_queue_begin(Store *store, const TernType *type);
void tern_queue_end(Store *store, const TernType *type);

void tern_inbox_post(Store *store, TernValue event);
void tern_inbox_add(Inbox *inbox, TernValue event);
void tern_inbox_clear(Inbox *inbox);
void tern_inbox_free(Inbox *inbox);

#endif
