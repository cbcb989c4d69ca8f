// A ghost as a zip of two files: its label, and its poses.
#include "ghost.h"

#include <inttypes.h>
#include <string.h>
#include <tern/io.h>
#include <tern/io/yaml.h>

#define LABEL_FILE "ghost.yaml"
#define POSES_FILE "poses.bin"

enum {
    FILE_VERSION = 1,
    MAX_LABEL_BYTES = 1 << 20,
    MAX_ENTRIES = 64,
};

static char *write_label(const TernGhost *ghost, TernGhostInfo info, size_t *size)
{
    TernYamlWriter *writer = tern_yaml_writer_create();
    tern_yaml_begin_map(writer, TERN_YAML_BLOCK);
    tern_yaml_write_key(writer, "tern_ghost");
    tern_yaml_write_uint(writer, FILE_VERSION);
    tern_yaml_write_key(writer, "name");
    tern_yaml_write_text(writer, info.name);
    tern_yaml_write_key(writer, "course");
    tern_yaml_write_text(writer, info.course);
    tern_yaml_write_key(writer, "seconds");
    tern_yaml_write_double(writer, info.seconds);
    tern_yaml_write_key(writer, "tick_rate");
    tern_yaml_write_uint(writer, ghost->tick_rate);
    tern_yaml_write_key(writer, "poses");
    tern_yaml_write_uint(writer, ghost->track.entries.count);
    tern_yaml_write_key(writer, "models");
    tern_yaml_begin_list(writer, TERN_YAML_BLOCK);
    for (size_t i = 0; i < ghost->models.count; i++) {
        tern_yaml_write_text(writer, ghost->models.items[i].path);
    }
    tern_yaml_end(writer);
    tern_yaml_end(writer);
    return tern_yaml_writer_finish(writer, size);
}

void *tern_ghost_encode(const TernGhost *ghost, size_t *size)
{
    const TernGhostInfo info = tern_ghost_info(ghost);
    GhostBytes poses = {0};
    size_t label_size = 0;
    TernGhost *locked = ghost_lock(ghost);
    char *label = write_label(ghost, info, &label_size);
    tern_ghost_track_write(&ghost->track, &poses);
    ghost_unlock(locked);

    const TernZipEntry entries[] = {{LABEL_FILE, label, label_size}, {POSES_FILE, poses.items, poses.count}};
    void *bytes = poses.count || tern_set_error("the ghost has no pose yet")
                      ? tern_zip_encode(entries, TERN_COUNT(entries), size)
                      : NULL;
    tern_array_free(&poses);
    tern_free(label);
    return bytes;
}

bool tern_ghost_save(const TernGhost *ghost, const char *path)
{
    size_t size = 0;
    void *bytes = tern_ghost_encode(ghost, &size);
    const bool ok =
        bytes ? tern_file_save(path, bytes, size) : tern_set_error("%s: cannot write: %s", path, tern_error());
    tern_free(bytes);
    return ok;
}

static bool read_models(TernGhost *ghost, const TernYaml *list)
{
    if (!tern_yaml_expect(list, TERN_YAML_LIST)) {
        return false;
    }
    if (tern_yaml_count(list) > MAX_GHOST_MODELS) {
        return tern_yaml_fail(list, "there are more than the limit of %d models", MAX_GHOST_MODELS);
    }
    for (size_t i = 0; i < tern_yaml_count(list); i++) {
        const TernYaml *item = tern_yaml_at(list, i);
        const char *path = tern_yaml_text(item) ? tern_yaml_text(item) : "";
        tern_ghost_add_model(ghost, path, tern_path_hash(path));
        if (ghost->models.count == i) {
            return tern_yaml_fail(item, "the model \"%.200s\" is not a path inside the game's folder", path);
        }
    }
    return true;
}

static bool read_count(const TernYaml *label, const char *key, int64_t most, int64_t *count)
{
    const TernYaml *node = tern_yaml_get(label, key);
    return node ? tern_yaml_int(node, 1, most, count) : tern_yaml_fail(label, "the key \"%s\" is missing", key);
}

static bool read_label(TernGhost *ghost, const TernYaml *label, int64_t *poses)
{
    int64_t version = 0, rate = 0;
    if (!tern_yaml_expect(label, TERN_YAML_MAP) || !read_count(label, "tern_ghost", INT64_MAX, &version)) {
        return false;
    }
    if (version > FILE_VERSION) {
        return tern_yaml_fail(label, "a ghost of version %" PRId64 " needs a newer version of the game", version);
    }
    const TernYaml *seconds = tern_yaml_get(label, "seconds");
    TernGhostInfo info = {tern_yaml_text(tern_yaml_get(label, "name")), tern_yaml_text(tern_yaml_get(label, "course")),
                          0};
    if (!read_count(label, "tick_rate", MAX_GHOST_RATE, &rate) || !read_count(label, "poses", MAX_TRACK_POSES, poses) ||
        !tern_yaml_double(seconds, &info.seconds) || !read_models(ghost, tern_yaml_get(label, "models"))) {
        return false;
    }
    ghost->tick_rate = (uint32_t)rate;
    tern_ghost_set_info(ghost, &info);
    return (info.seconds >= 0 && info.seconds <= __DBL_MAX__) ||
           tern_yaml_fail(seconds, "a time must be finite and not negative");
}

static bool read_poses(TernGhost *ghost, const TernFiles *archive, int64_t count)
{
    size_t size = 0;
    uint8_t *bytes = tern_files_read(archive, POSES_FILE, MAX_TRACK_BYTES, &size);
    const bool ok =
        bytes && (tern_ghost_track_read(&ghost->track, bytes, size) || tern_set_error(POSES_FILE ": %s", tern_error()));
    tern_free(bytes);
    return ok && (ghost->track.entries.count == (size_t)count ||
                  tern_set_error(POSES_FILE ": it has %zu poses, not %" PRId64, ghost->track.entries.count, count));
}

static bool read_archive(TernGhost *ghost, const TernFiles *archive)
{
    if (!tern_files_find(archive, LABEL_FILE, NULL)) {
        return tern_set_error("it is not a ghost, since it holds no " LABEL_FILE);
    }
    int64_t poses = 0;
    TernYaml *label = tern_yaml_load(archive, LABEL_FILE, MAX_LABEL_BYTES);
    const bool ok = label && read_label(ghost, label, &poses) && read_poses(ghost, archive, poses);
    tern_yaml_destroy(label);
    return ok;
}

TernGhost *tern_ghost_load(const TernFiles *files, const char *path)
{
    const TernArchiveDesc desc = {
        .path = path, .from = files, .max_size = MAX_TRACK_BYTES + MAX_LABEL_BYTES, .max_entries = MAX_ENTRIES};
    TernFiles *archive = tern_files_create();
    TernGhost *ghost = tern_ghost_create(NULL);
    if (!tern_files_mount_archive(archive, &desc) ||
        !(read_archive(ghost, archive) || tern_set_error("%s: %s", path, tern_error()))) {
        tern_ghost_destroy(ghost);
        ghost = NULL;
    }
    tern_files_destroy(archive);
    return ghost;
}
