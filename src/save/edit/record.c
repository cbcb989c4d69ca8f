// How edits travel in the input record.
#include "save/edit/command.h"

#include "app/hooks.h"
#include "save/scrub.h"

enum {
    PIECE_BYTES = 116,
    MOST_PIECES = 32768, // Between two ticks. About a quarter of what a record holds.
};

// A command is the pieces that have one serial number.
TERN_EVENT(TernEditPiece, (uint64_t, serial), (uint32_t, size), (uint8_t, bytes, PIECE_BYTES));

typedef struct Unsent {
    TERN_ARRAY(TernEditPiece) pieces;
    uint64_t breaks;
} Unsent;

static void destroy_unsent(void *value)
{
    Unsent *unsent = *(Unsent **)value;
    tern_array_free(&unsent->pieces);
    tern_free(unsent);
}

TERN_RESOURCE(TernUnsentEdits, presentation, destroy(destroy_unsent), opaque(Unsent *, unsent));

// Those that were made before a restore are of a world that has gone.
static Unsent *unsent_of(TernApp *app)
{
    const TernUnsentEdits *owner = tern_resource(tern_app_world(app), TernUnsentEdits);
    if (owner && owner->unsent->breaks != tern_app_breaks(app)) {
        owner->unsent->breaks = tern_app_breaks(app);
        owner->unsent->pieces.count = 0;
    }
    return owner ? owner->unsent : NULL;
}

static uint64_t count_edit(TernWorld *world)
{
    tern_add_resource(world, (TernEdits));
    return ++tern_edit_resource(world, TernEdits)->count;
}

static void keep(TernApp *app, const char *command, size_t size)
{
    TernWorld *world = tern_app_world(app);
    if (!unsent_of(app)) {
        tern_set_resource(world, (TernUnsentEdits, .unsent = TERN_NEW(Unsent)));
    }
    const uint64_t serial = count_edit(world);
    Unsent *unsent = unsent_of(app);
    if (!unsent || unsent->pieces.count + size / PIECE_BYTES >= MOST_PIECES) {
        tern_app_break(app); // A recording takes a snapshot instead.
        return;
    }
    for (size_t at = 0; at < size; at += PIECE_BYTES) {
        TernEditPiece piece = {.serial = serial, .size = (uint32_t)TERN_MIN(size - at, PIECE_BYTES)};
        memcpy(piece.bytes, command + at, piece.size);
        tern_array_push(&unsent->pieces, piece);
    }
}

bool tern_edit_run(TernApp *app, const char *command, EditOutcome *outcome)
{
    Editing editing = {.world = tern_app_world(app)};
    const bool fine = tern_edit_carry_out(&editing, command, strlen(command), outcome);
    if (editing.simulation && fine) {
        keep(app, command, strlen(command));
        tern_rewind_drop_future(app);
    } else if (editing.simulation) {
        tern_app_break(app); // It has used up handles.
    }
    return fine;
}

static bool supply(TernApp *app, void *user)
{
    (void)user;
    Unsent *unsent = unsent_of(app);
    if (unsent) {
        for (size_t i = 0; i < unsent->pieces.count; i++) {
            tern_app_post(app, (TernValue){TERN_TYPE(TernEditPiece), &unsent->pieces.items[i]});
        }
        unsent->pieces.count = 0;
    }
    return true;
}

static void apply(TernWorld *world, uint64_t serial, Bytes *command)
{
    const TernEdits *edits = tern_resource(world, TernEdits);
    if (command->count && serial > (edits ? edits->count : 0)) {
        EditOutcome outcome = {0};
        Editing editing = {.world = world, .recorded = true};
        if (!tern_edit_carry_out(&editing, command->items, command->count, &outcome)) {
            tern_log(TERN_LOG_ERROR, "a recorded edit failed: %s", tern_error());
        }
        count_edit(world);
        tern_free(outcome.undo);
    }
    command->count = 0;
}

static bool before_tick(TernApp *app, void *user)
{
    (void)user;
    const TernInputRecord record = tern_app_last_input(app);
    Bytes command = {0};
    uint64_t serial = 0;
    for (size_t i = 0; i < record.count; i++) {
        if (record.events[i].type != TERN_TYPE(TernEditPiece)) {
            continue;
        }
        const TernEditPiece *piece = value_data(record.events[i]);
        if (piece->serial != serial) {
            apply(tern_app_world(app), serial, &command);
            serial = piece->serial;
        }
        const size_t size = TERN_MIN(piece->size, PIECE_BYTES);
        memcpy(bytes_extend(&command, size), piece->bytes, size);
    }
    if (command.items) {
        apply(tern_app_world(app), serial, &command);
        tern_array_free(&command);
    }
    return true;
}

bool tern_record_has_edits(TernInputRecord record)
{
    size_t i = 0;
    while (i < record.count && record.events[i].type != TERN_TYPE(TernEditPiece)) {
        i++;
    }
    return i < record.count;
}

void tern_edits_setup(TernApp *app)
{
    tern_app_hook(app, &(AppHooks){.supply = supply, .before_tick = before_tick}, NULL);
}
