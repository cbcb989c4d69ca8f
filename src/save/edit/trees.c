// Edits of whole trees of entities: deleting one, bringing it back, and copying it.
#include "save/edit/command.h"

static void write_components(TernCodec *codec, const TernWorld *world, TernEntity entity, bool enabled)
{
    const TernType *type = NULL;
    tern_yaml_write_key(codec->writer, enabled ? "enabled" : "disabled");
    tern_yaml_begin_map(codec->writer, TERN_YAML_FLOW);
    for (size_t i = 0; (type = tern_entity_type_at(world, entity, i)) != NULL; i++) {
        if (!(type->flags & OUTSIDE_SIMULATION) && tern_entity_enabled(world, entity, type) == enabled) {
            tern_yaml_write_key(codec->writer, type->name);
            tern_write_difference(codec, type, tern_entity_get(world, entity, type), type->defaults);
        }
    }
    tern_yaml_end(codec->writer);
}

static void write_tree(TernCodec *codec, const TernWorld *world, TernEntity top)
{
    tern_yaml_begin_list(codec->writer, TERN_YAML_FLOW);
    for (TernEntity at = top; !tern_entity_is_null(at); at = tern_next_below(world, top, at)) {
        if (slot_domain(at.index) == SIMULATION) {
            tern_yaml_begin_map(codec->writer, TERN_YAML_FLOW);
            tern_yaml_write_key(codec->writer, "id");
            tern_write_handle(codec->writer, at);
            write_components(codec, world, at, true);
            write_components(codec, world, at, false);
            tern_yaml_end(codec->writer);
        }
    }
    tern_yaml_end(codec->writer);
}

static bool fill(Editing *editing, TernEntity entity, const TernYaml *components, bool enabled)
{
    for (size_t i = 0; i < tern_yaml_count(components); i++) {
        const TernYaml *node = tern_yaml_at(components, i);
        const TernType *type = NULL;
        if (!tern_edit_read_type(editing, node, tern_yaml_key(node), &type) ||
            !tern_edit_put(editing, entity, type, node)) {
            return false;
        }
        if (!enabled && type != TERN_TYPE(TernParent)) {
            tern_entity_enable(editing->world, entity, type, false);
        }
    }
    return true;
}

// Handles within the tree lead to the new entities. `made` gets the old handle and the new one of each.
static bool spawn_tree(Editing *editing, const TernYaml *list, TernMap *made)
{
    const size_t count = tern_yaml_kind(list) == TERN_YAML_LIST ? tern_yaml_count(list) : 0;
    EntityArray entities = {0};
    bool fine = count || tern_yaml_fail(editing->root, "there are no entities to make");
    for (size_t i = 0; fine && i < count; i++) {
        TernEntity old = {0, 0};
        const TernYaml *id = tern_yaml_get(tern_yaml_at(list, i), "id");
        fine = id ? tern_read_handle(id, &old) : tern_yaml_fail(list, "an entity has no id");
        if (fine) {
            const TernEntity fresh = tern_entity_spawn(editing->world, NULL, 0);
            tern_array_push(&entities, fresh);
            tern_map_set(&editing->revivals, tern_entity_bits(old), tern_entity_bits(fresh));
            tern_map_set(made, tern_entity_bits(old), tern_entity_bits(fresh));
            editing->simulation = true;
        }
    }
    for (size_t i = 0; fine && i < entities.count; i++) {
        fine = fill(editing, entities.items[i], tern_yaml_get(tern_yaml_at(list, i), "enabled"), true) &&
               fill(editing, entities.items[i], tern_yaml_get(tern_yaml_at(list, i), "disabled"), false);
    }
    if (fine && entities.count) {
        editing->entity = entities.items[0];
        tern_edit_begin_undo(editing, EDIT_DELETE, editing->entity);
    } else {
        tern_despawn_many(editing->world, entities.items, entities.count);
    }
    tern_array_free(&entities);
    return fine;
}

bool tern_edit_delete(Editing *editing)
{
    tern_edit_begin_undo(editing, EDIT_REVIVE, (TernEntity){0, 0});
    tern_yaml_write_key(editing->codec.writer, "entities");
    write_tree(&editing->codec, editing->world, editing->entity);
    editing->simulation = true;
    return tern_despawn(editing->world, editing->entity);
}

bool tern_edit_duplicate(Editing *editing)
{
    TernCodec codec = tern_codec_begin(editing->world);
    codec.writer = tern_yaml_writer_create();
    write_tree(&codec, editing->world, editing->entity);
    size_t size = 0;
    char *text = tern_codec_finish(&codec, &size);
    TernYaml *list = text ? tern_yaml_parse("copy", text, size) : NULL;
    TernMap made = {0};
    const bool fine = list && spawn_tree(editing, list, &made);
    tern_map_free(&made);
    tern_yaml_destroy(list);
    tern_free(text);
    return fine;
}

typedef struct Mending {
    TernWorld *world;
    const TernMap *made;
    bool writes, found;
} Mending;

static void mend_site(void *user, const TernType *type, char *site)
{
    Mending *mending = user;
    if (type->kind == TERN_KIND_LIST) {
        TernList list;
        memcpy(&list, site, sizeof list);
        char *items = tern_list_data(mending->world, list);
        for (size_t i = 0; i < list.count; i++) {
            tern_value_sites(type->element, items + i * type->element->size, TERN_TYPE_HAS_ENTITIES, mend_site, user);
        }
        return;
    }
    TernEntity entity;
    memcpy(&entity, site, sizeof entity);
    uint64_t bits = 0;
    if (tern_map_get(mending->made, tern_entity_bits(entity), &bits)) {
        mending->found = true;
        entity = entity_of_bits(bits);
        memcpy(site, &entity, mending->writes ? sizeof entity : 0);
    }
}

// It looks before it writes, so that only a value which held such a handle counts as changed.
static void mend_value(Mending *mending, TernEntity entity, const TernType *type, const void *value)
{
    mending->writes = mending->found = false;
    tern_value_sites(type, (char *)value, TERN_TYPE_HAS_ENTITIES, mend_site, mending);
    if (mending->found) {
        mending->writes = true;
        void *place = tern_entity_is_null(entity) ? tern_resource_edit(mending->world, type)
                                                  : tern_entity_edit(mending->world, entity, type);
        tern_value_sites(type, place, TERN_TYPE_HAS_ENTITIES, mend_site, mending);
    }
}

static bool may_refer(const TernType *type)
{
    return (type->flags & TERN_TYPE_HAS_ENTITIES) && !(type->flags & OUTSIDE_SIMULATION) &&
           type != TERN_TYPE(TernParent);
}

static void mend_references(TernWorld *world, const TernMap *made)
{
    const Store *store = world->store;
    Mending mending = {.world = world, .made = made};
    for (size_t t = 0; t < store->ordered.count && store->ordered.items[t]->domain == SIMULATION; t++) {
        const Table *table = store->ordered.items[t];
        for (size_t c = 0; c < table->key_count; c++) {
            const Column *column = &table->columns[c];
            for (size_t row = 0; may_refer(column->type) && row < table->count; row++) {
                mend_value(&mending, table->entities[row], column->type, cell(column, row));
            }
        }
    }
    for (size_t i = 0; i < store->named.count; i++) {
        const TypeState *state = known_type(store, store->named.items[i]);
        if (state->has_resource && may_refer(state->type)) {
            mend_value(&mending, (TernEntity){0, 0}, state->type, state->resource);
        }
    }
}

bool tern_edit_revive(Editing *editing)
{
    TernMap made = {0};
    const bool fine = spawn_tree(editing, tern_yaml_get(editing->root, "entities"), &made);
    if (fine) {
        mend_references(editing->world, &made);
        tern_add_resource(editing->world, (TernEdits));
        TernEdits *edits = tern_edit_resource(editing->world, TernEdits);
        TernRevival revival = {0, 0};
        for (size_t cursor = 0; tern_map_next(&made, &cursor, &revival.was, &revival.is);) {
            tern_list_push(editing->world, &edits->revivals, revival);
        }
    }
    tern_map_free(&made);
    return fine;
}
