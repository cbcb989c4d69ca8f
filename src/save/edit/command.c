// Writing an edit's command, and carrying one out. A command may come from a replay that someone has made up.
#include "save/edit/command.h"

#include "app/app.h"
#include "core/type_names.h"

static const char *const verbs[EDIT_VERBS] = {"set",    "remove",    "enable", "disable", "parent",
                                              "create", "duplicate", "delete", "revive"};

const char *tern_edit_forbids(const TernType *type)
{
    if (type->kind != TERN_KIND_STRUCT || (type->flags & TERN_TYPE_BUNDLE)) {
        return "is no component or resource";
    }
    if (type->flags & TERN_TYPE_SERVICE) {
        return "is a service, which no replay records";
    }
    const bool own = type == TERN_TYPE(TernTime) || type == TERN_TYPE(TernScenarioState) ||
                     type == TERN_TYPE(TernFeatureChanges) || type == TERN_TYPE(TernEdits);
    return own ? "is kept by the engine" : NULL;
}

static void note_name(void *user, const char *name)
{
    tern_array_push((Names *)user, name);
}

void tern_edit_find_types(void)
{
    Names names = {0};
    tern_type_names(note_name, &names);
    for (size_t i = 0; i < names.count; i++) {
        tern_type_find(names.items[i]);
    }
    tern_array_free(&names);
}

static bool is_plain(const TernType *type)
{
    return !type->destroy && !(type->flags & TERN_TYPE_HAS_OPAQUE);
}

static const void *current(const TernWorld *world, TernEntity entity, const TernType *type)
{
    return tern_entity_is_null(entity) ? tern_resource_get(world, type) : tern_entity_get(world, entity, type);
}

static void write_word(TernCodec *codec, const char *key, const char *word)
{
    tern_yaml_write_key(codec->writer, key);
    tern_yaml_write_text(codec->writer, word);
}

static void write_entity(TernCodec *codec, const char *key, TernEntity entity)
{
    if (!tern_entity_is_null(entity)) {
        tern_yaml_write_key(codec->writer, key);
        tern_write_handle(codec->writer, entity);
    }
}

static void write_value(TernCodec *codec, const TernType *type, const void *value, const void *base)
{
    tern_yaml_write_key(codec->writer, "value");
    tern_write_difference(codec, type, value, base);
}

static void begin(TernCodec *codec, EditVerb verb, TernEntity entity)
{
    tern_yaml_begin_map(codec->writer, TERN_YAML_FLOW);
    write_word(codec, "do", verbs[verb]);
    write_entity(codec, "entity", entity);
}

void tern_edit_begin_undo(Editing *editing, EditVerb verb, TernEntity entity)
{
    begin(&editing->codec, verb, entity);
    editing->begun = true;
}

static char *finish(TernCodec *codec)
{
    tern_yaml_end(codec->writer);
    tern_codec_end(codec);
    return tern_yaml_writer_finish(codec->writer, NULL);
}

char *tern_edit_encode(const TernWorld *world, const Edit *edit)
{
    TernCodec codec = tern_codec_begin(world);
    codec.writer = tern_yaml_writer_create();
    begin(&codec, edit->verb, edit->entity);
    write_entity(&codec, "parent", edit->parent);
    if (edit->prefab) {
        write_word(&codec, "prefab", edit->prefab);
    }
    if (edit->type) {
        write_word(&codec, "type", edit->type->name);
    }
    if (edit->type && edit->value) {
        const void *base = edit->verb == EDIT_SET ? current(world, edit->entity, edit->type) : NULL;
        write_value(&codec, edit->type, edit->value, base ? base : edit->type->defaults);
    }
    return finish(&codec);
}

static bool find_entity(void *user, const TernYaml *node, TernEntity *entity)
{
    const Editing *editing = user;
    if (!tern_read_handle(node, entity)) {
        return false;
    }
    uint64_t bits = tern_entity_bits(*entity), next = 0;
    for (size_t left = editing->revivals.count; left && tern_map_get(&editing->revivals, bits, &next); left--) {
        bits = next;
    }
    *entity = entity_of_bits(bits);
    return true;
}

static bool read_living(Editing *editing, const char *key, TernEntity *entity)
{
    const TernYaml *node = tern_yaml_get(editing->root, key);
    return !node || (find_entity(editing, node, entity) &&
                     (tern_alive(editing->world, *entity) || tern_set_error("the %s no longer exists", key)));
}

bool tern_edit_read_type(const Editing *editing, const TernYaml *node, const char *name, const TernType **type)
{
    *type = name && name[0] ? tern_stored_type_find(name) : NULL;
    if (!*type) {
        tern_yaml_fail(node, "no code of this program uses a type \"%.80s\"", name ? name : "");
        return false;
    }
    const bool outside = editing->recorded && ((*type)->flags & OUTSIDE_SIMULATION);
    const char *reason = outside ? "is no part of the simulation" : tern_edit_forbids(*type);
    return !reason || tern_set_error("%s %s", name, reason);
}

static bool is_simulated(TernEntity entity, const TernType *type)
{
    return !(type->flags & OUTSIDE_SIMULATION) &&
           (tern_entity_is_null(entity) || slot_domain(entity.index) == SIMULATION);
}

static void *copy_of(TernWorld *world, const TernType *type, const void *value)
{
    void *copy = tern_realloc_aligned(NULL, 0, type->size + 1, TERN_MAX(type->alignment, sizeof(void *)));
    memcpy(copy, value, type->size);
    tern_value_clone(world, type, copy);
    return copy;
}

bool tern_edit_put(Editing *editing, TernEntity entity, const TernType *type, const TernYaml *node)
{
    if (!is_plain(type)) {
        return tern_set_error("%s holds more than reflection sees, so only the game can add it", type->name);
    }
    void *value = copy_of(editing->world, type, type->defaults);
    bool fine = !node || tern_codec_read(&editing->codec, node, type, value);
    if (!fine) {
        tern_value_free(editing->world, type, value);
    } else if (type == TERN_TYPE(TernParent)) {
        // Its parent may have gone since, which leaves it a root.
        tern_set_parent(editing->world, entity, ((const TernParent *)value)->entity);
    } else {
        editing->simulation |= is_simulated(entity, type);
        fine = tern_entity_set(editing->world, entity, &(TernValue){type, value}, 1);
    }
    tern_free_aligned(value);
    return fine;
}

// The undoing also removes what it brings along.
static bool add(Editing *editing, const TernType *type, const TernYaml *node)
{
    const TernType *other = NULL;
    TernBitset had = {0};
    for (size_t i = 0; (other = tern_entity_type_at(editing->world, editing->entity, i)) != NULL; i++) {
        tern_bitset_set(&had, other->id);
    }
    const bool fine = tern_edit_put(editing, editing->entity, type, node);
    tern_edit_begin_undo(editing, EDIT_REMOVE, editing->entity);
    write_word(&editing->codec, "type", type->name);
    tern_yaml_write_key(editing->codec.writer, "brought");
    tern_yaml_begin_list(editing->codec.writer, TERN_YAML_FLOW);
    for (size_t i = 0; (other = tern_entity_type_at(editing->world, editing->entity, i)) != NULL; i++) {
        if (other != type && !tern_bitset_has(&had, other->id)) {
            tern_yaml_write_text(editing->codec.writer, other->name);
        }
    }
    tern_yaml_end(editing->codec.writer);
    tern_bitset_free(&had);
    if (fine && tern_yaml_get(editing->root, "disabled")) {
        tern_entity_enable(editing->world, editing->entity, type, false);
    }
    return fine;
}

static bool set(Editing *editing, const TernType *type)
{
    TernWorld *world = editing->world;
    const TernEntity entity = editing->entity;
    const TernYaml *node = tern_yaml_get(editing->root, "value");
    const void *old = current(world, entity, type);
    if (!old) {
        return tern_entity_is_null(entity) ? tern_set_error("there is no resource %s", type->name)
                                           : add(editing, type, node);
    }
    void *fresh = copy_of(world, type, old);
    const bool fine = !node || tern_codec_read(&editing->codec, node, type, fresh);
    if (fine) {
        tern_edit_begin_undo(editing, EDIT_SET, entity);
        write_word(&editing->codec, "type", type->name);
        write_value(&editing->codec, type, old, fresh);
        // In place, since setting it would destroy what an opaque field owns.
        void *place =
            tern_entity_is_null(entity) ? tern_resource_edit(world, type) : tern_entity_edit(world, entity, type);
        tern_value_free(world, type, place);
        memcpy(place, fresh, type->size);
        editing->simulation = is_simulated(entity, type);
    } else {
        tern_value_free(world, type, fresh);
    }
    tern_free_aligned(fresh);
    return fine;
}

static bool remove_component(Editing *editing, const TernType *type)
{
    if (!is_plain(type)) {
        return tern_set_error("%s holds more than reflection sees, so only the game can remove it", type->name);
    }
    tern_edit_begin_undo(editing, EDIT_SET, editing->entity);
    write_word(&editing->codec, "type", type->name);
    write_value(&editing->codec, type, current(editing->world, editing->entity, type), type->defaults);
    if (!tern_entity_enabled(editing->world, editing->entity, type)) {
        write_word(&editing->codec, "disabled", "yes");
    }
    tern_entity_remove(editing->world, editing->entity, type);
    editing->simulation = is_simulated(editing->entity, type);
    const TernYaml *brought = tern_yaml_get(editing->root, "brought");
    for (size_t i = 0; i < tern_yaml_count(brought); i++) {
        // An edit of presentation data is not recorded, so it takes none of the simulation's along.
        if (tern_edit_read_type(editing, brought, tern_yaml_text(tern_yaml_at(brought, i)), &type) && is_plain(type) &&
            (editing->simulation || !is_simulated(editing->entity, type))) {
            tern_entity_remove(editing->world, editing->entity, type);
        }
    }
    return true;
}

static bool change_component(Editing *editing, EditVerb verb)
{
    const TernType *type = NULL;
    if (!tern_edit_read_type(editing, editing->root, tern_yaml_text(tern_yaml_get(editing->root, "type")), &type)) {
        return false;
    }
    if (type == TERN_TYPE(TernParent)) {
        return tern_set_error("TernParent changes only by giving the entity another parent");
    }
    if (verb == EDIT_SET) {
        return set(editing, type);
    }
    if (!tern_entity_has(editing->world, editing->entity, type)) {
        return tern_set_error("the entity has no %s", type->name);
    }
    if (verb == EDIT_REMOVE) {
        return remove_component(editing, type);
    }
    const bool was = tern_entity_enabled(editing->world, editing->entity, type);
    tern_edit_begin_undo(editing, was ? EDIT_ENABLE : EDIT_DISABLE, editing->entity);
    write_word(&editing->codec, "type", type->name);
    editing->simulation = is_simulated(editing->entity, type);
    return tern_entity_enable(editing->world, editing->entity, type, verb == EDIT_ENABLE);
}

static bool reparent(Editing *editing)
{
    TernEntity parent = {0, 0};
    tern_edit_begin_undo(editing, EDIT_PARENT, editing->entity);
    write_entity(&editing->codec, "parent", tern_parent(editing->world, editing->entity));
    editing->simulation =
        read_living(editing, "parent", &parent) && tern_set_parent(editing->world, editing->entity, parent);
    return editing->simulation;
}

static bool create(Editing *editing)
{
    TernWorld *world = editing->world;
    const char *prefab = tern_yaml_text(tern_yaml_get(editing->root, "prefab"));
    const char *name = tern_yaml_text(tern_yaml_get(editing->root, "type"));
    const TernType *type = NULL;
    if (name && !tern_edit_read_type(editing, editing->root, name, &type)) {
        return false;
    }
    if (prefab && !editing->codec.assets) {
        return tern_set_error("a prefab needs the feature \"scene\"");
    }
    editing->entity =
        prefab ? tern_prefab_spawn(world, tern_asset(world, prefab), NULL, 0) : tern_entity_spawn(world, NULL, 0);
    editing->simulation = !tern_entity_is_null(editing->entity);
    if (!editing->simulation) {
        return false;
    }
    tern_edit_begin_undo(editing, EDIT_DELETE, editing->entity);
    if (type && !tern_edit_put(editing, editing->entity, type, tern_yaml_get(editing->root, "value"))) {
        tern_despawn(world, editing->entity);
        return false;
    }
    return true;
}

static bool dispatch(Editing *editing)
{
    size_t verb = EDIT_VERBS;
    if (!tern_yaml_expect(editing->root, TERN_YAML_MAP) ||
        !tern_yaml_choice(tern_yaml_get(editing->root, "do"), "edit", verbs, EDIT_VERBS, &verb) ||
        !read_living(editing, "entity", &editing->entity)) {
        return false;
    }
    if (editing->recorded && slot_domain(editing->entity.index) != SIMULATION) {
        return tern_set_error("the entity is no part of the simulation");
    }
    if (verb <= EDIT_DISABLE) {
        return change_component(editing, (EditVerb)verb);
    }
    if (verb == EDIT_CREATE || verb == EDIT_REVIVE) {
        editing->recorded = true; // It will be, and must then do the same.
        return verb == EDIT_CREATE ? create(editing) : tern_edit_revive(editing);
    }
    if (verb == EDIT_VERBS || tern_entity_is_null(editing->entity)) {
        return tern_yaml_fail(editing->root, "an edit needs `do` and an entity");
    }
    if (slot_domain(editing->entity.index) != SIMULATION) {
        return tern_set_error("this is a presentation entity, which only the game's frames make, attach and delete");
    }
    if (verb == EDIT_PARENT) {
        return reparent(editing);
    }
    return verb == EDIT_DELETE ? tern_edit_delete(editing) : tern_edit_duplicate(editing);
}

bool tern_edit_carry_out(Editing *editing, const char *command, size_t size, EditOutcome *outcome)
{
    TernYaml *root = tern_yaml_parse("edit", command, size);
    TernWorld *world = editing->world;
    editing->root = root;
    editing->codec = tern_codec_begin(world);
    editing->codec.writer = tern_yaml_writer_create();
    editing->codec.find_entity = find_entity;
    editing->codec.user = editing;
    const TernEdits *edits = tern_resource(world, TernEdits);
    for (size_t i = 0; edits && i < tern_list_count(&edits->revivals); i++) {
        const TernRevival revival = tern_list_items(world, &edits->revivals)[i];
        tern_map_set(&editing->revivals, revival.was, revival.is);
    }
    const bool fine = root && dispatch(editing);
    if (!editing->begun) {
        tern_yaml_begin_map(editing->codec.writer, TERN_YAML_FLOW);
    }
    char *undo = finish(&editing->codec);
    if (fine) {
        *outcome = (EditOutcome){undo, editing->entity};
    } else {
        tern_free(undo);
    }
    tern_map_free(&editing->revivals);
    tern_yaml_destroy(root);
    return fine;
}
