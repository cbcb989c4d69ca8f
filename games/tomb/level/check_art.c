// Checks of what is seen and heard: textures, sprites, meshes and sounds.
#include "inspection.h"

#include <string.h>

enum {
    INDEX_BITS = 0x7fff,
    PLAIN_SHADE = 4096,
};

static void mend_page(Inspection *inspection, const char *owner, uint32_t index, uint16_t *page)
{
    TombLevelData *level = inspection->level;
    *page &= INDEX_BITS;
    if (*page >= level->pages.count) {
        tomb_inspection_warn(inspection, "%s %u: there is no page %d; it shows page 0", owner, index, *page);
        *page = 0;
    }
    if (!level->pages.count) {
        TOMB_LENGTHEN(level, level->pages, 1);
    }
}

static void inspect_pictures(Inspection *inspection)
{
    TombLevelData *level = inspection->level;
    for (uint32_t i = 0; i < level->textures.count; i++) {
        mend_page(inspection, "object texture", i, &level->textures.items[i].page);
    }
    for (uint32_t i = 0; i < level->sprites.count; i++) {
        TombSprite *sprite = &level->sprites.items[i];
        mend_page(inspection, "sprite", i, &sprite->page);
        const int widest = UINT16_MAX - sprite->x * 256, tallest = UINT16_MAX - sprite->y * 256;
        if (sprite->width > widest || sprite->height > tallest) {
            tomb_inspection_warn(inspection, "sprite %u: it reaches past its page; cut short", i);
            sprite->width = (uint16_t)TERN_MIN(sprite->width, widest);
            sprite->height = (uint16_t)TERN_MIN(sprite->height, tallest);
        }
    }
    for (int i = 1; i < 256; i++) { // Editors keep anything in entry 0.
        uint8_t *rgb = level->palette[i];
        if ((rgb[0] | rgb[1] | rgb[2]) > 63) {
            tomb_inspection_warn(inspection, "palette entry %d: a channel is over 63; held to it", i);
            for (int channel = 0; channel < 3; channel++) {
                rgb[channel] = TERN_MIN(rgb[channel], 63);
            }
        }
    }
}

static bool keep_sequence(Inspection *inspection, void *item, uint32_t index, const void *context)
{
    (void)context;
    const TombSequence *sequence = item;
    if (sequence->type < 0 || sequence->type > INT16_MAX) {
        return tomb_inspection_warn(inspection, "sprite sequence %u: there is no type %d; dropped", index,
                                    sequence->type);
    }
    return (sequence->negated_length < 0 &&
            tomb_range_fits(sequence->first, -sequence->negated_length, inspection->level->sprites.count)) ||
           tomb_inspection_warn(inspection, "sprite sequence %u: there are no %d sprites from %d; dropped", index,
                                -sequence->negated_length, sequence->first);
}

static void inspect_animated_textures(Inspection *inspection)
{
    TombLevelData *level = inspection->level;
    if (!level->animated_textures.count) {
        TOMB_LENGTHEN(level, level->animated_textures, 1);
    }
    uint16_t *words = level->animated_textures.items;
    const uint32_t count = level->animated_textures.count;
    for (uint32_t group = 0, at = 1; group < words[0]; group++) {
        bool sound = at < count && tomb_range_fits(at + 1, words[at] + 1, count);
        for (uint32_t i = 0; sound && i <= words[at]; i++) {
            sound = words[at + 1 + i] < level->textures.count;
        }
        if (!sound) {
            tomb_inspection_warn(
                inspection,
                "animated texture group %u: it is cut short or names a missing texture; it and the rest stand still",
                group);
            words[0] = (uint16_t)group;
            return;
        }
        at += words[at] + 2u;
    }
}

void tomb_inspect_faces(Inspection *inspection, const char *owner, uint32_t index, TombFaces *faces, int corners,
                        uint32_t vertex_count, bool colored)
{
    const char *kind = corners == 4 ? "quad" : "triangle", *sort = colored ? "coloured " : "";
    uint32_t kept = 0;
    for (uint32_t i = 0; i < faces->count; i++) {
        TombFace face = faces->items[i];
        face.texture &= colored ? UINT8_MAX : INDEX_BITS;
        uint16_t highest = 0;
        for (int corner = 0; corner < corners; corner++) {
            highest = TERN_MAX(highest, face.vertices[corner]);
        }
        if (highest >= vertex_count) {
            tomb_inspection_warn(inspection, "%s %u, %s%s %u: there is no vertex %d; dropped", owner, index, sort, kind,
                                 i, highest);
        } else if (!colored && face.texture >= inspection->level->textures.count) {
            tomb_inspection_warn(inspection, "%s %u, %s %u: there is no texture %d; dropped", owner, index, kind, i,
                                 face.texture);
        } else {
            faces->items[kept++] = face;
        }
    }
    faces->count = kept;
}

static void inspect_mesh(Inspection *inspection, uint32_t index, TombMesh *mesh)
{
    const uint32_t count = mesh->vertices.count;
    if (mesh->normals.count + mesh->shades.count != count) {
        tomb_inspection_warn(inspection, "mesh %u: it has %u vertices but %u normals or shades; lit evenly", index,
                             count, mesh->normals.count + mesh->shades.count);
        mesh->normals.count = mesh->shades.count = 0;
        TOMB_LENGTHEN(inspection->level, mesh->shades, count);
        for (uint32_t i = 0; i < count; i++) {
            mesh->shades.items[i] = PLAIN_SHADE;
        }
    }
    tomb_inspect_faces(inspection, "mesh", index, &mesh->quads, 4, count, false);
    tomb_inspect_faces(inspection, "mesh", index, &mesh->triangles, 3, count, false);
    tomb_inspect_faces(inspection, "mesh", index, &mesh->colored_quads, 4, count, true);
    tomb_inspect_faces(inspection, "mesh", index, &mesh->colored_triangles, 3, count, true);
}

static void inspect_meshes(Inspection *inspection)
{
    TombLevelData *level = inspection->level;
    const uint32_t count = level->meshes.count;
    for (uint32_t i = 0; i < count; i++) {
        inspect_mesh(inspection, i, &level->meshes.items[i]);
    }
    for (uint32_t i = 0; i < level->mesh_pointers.count; i++) {
        if (level->mesh_pointers.items[i] >= count) {
            tomb_inspection_warn(inspection, "mesh pointer %u: it leads to no whole mesh; left empty", i);
            level->mesh_pointers.items[i] = count;
            if (level->meshes.count == count) {
                TOMB_LENGTHEN(level, level->meshes, 1);
            }
        }
    }
}

static bool is_wave(const TombLevelData *level, uint32_t sample)
{
    if (sample >= level->sample_offsets.count ||
        !tomb_range_fits(level->sample_offsets.items[sample], 12, level->samples.count)) {
        return false;
    }
    const uint8_t *start = level->samples.items + level->sample_offsets.items[sample];
    return memcmp(start, "RIFF", 4) == 0 && memcmp(start + 8, "WAVE", 4) == 0;
}

static bool can_play(Inspection *inspection, int id)
{
    const TombLevelData *level = inspection->level;
    if (!tomb_range_fits(level->sound_map[id], 1, level->sound_details.count)) {
        return tomb_inspection_warn(inspection, "sound %d: there is no detail %d; silent", id, level->sound_map[id]);
    }
    const TombSoundDetail *detail = &level->sound_details.items[level->sound_map[id]];
    for (uint32_t i = 0; i < TERN_MAX(detail->flags >> 2 & 15u, 1); i++) {
        if (!is_wave(level, detail->first_sample + i)) {
            return tomb_inspection_warn(inspection, "sound %d: sample %u is missing or no WAV file; silent", id,
                                        detail->first_sample + i);
        }
    }
    return true;
}

static bool keep_source(Inspection *inspection, void *item, uint32_t index, const void *context)
{
    (void)context;
    TombSoundSource *source = item;
    if (source->sound >= TOMB_SOUND_IDS) {
        return tomb_inspection_warn(inspection, "sound source %u: there is no sound %d; dropped", index, source->sound);
    }
    return tomb_hold_point_near(&source->position) ||
           tomb_inspection_warn(inspection, "sound source %u: it is too far from the origin; dropped", index);
}

static void inspect_sounds(Inspection *inspection)
{
    TombLevelData *level = inspection->level;
    if (!level->samples.count && level->sound_details.count) {
        tomb_inspection_warn(inspection, "samples: there are none; the level is silent");
        level->sound_details.count = 0;
    }
    for (int id = 0; id < TOMB_SOUND_IDS; id++) {
        if (level->sound_map[id] != -1 && !(level->samples.count && can_play(inspection, id))) {
            level->sound_map[id] = -1;
        }
    }
    for (uint32_t i = 0; i < level->sample_offsets.count; i++) {
        level->sample_offsets.items[i] = TERN_MIN(level->sample_offsets.items[i], level->samples.count);
    }
    TOMB_SIFT(inspection, level->sources, keep_source, NULL);
}

void tomb_inspect_art(Inspection *inspection)
{
    inspect_pictures(inspection);
    TOMB_SIFT(inspection, inspection->level->sequences, keep_sequence, NULL);
    inspect_animated_textures(inspection);
    inspect_meshes(inspection);
    inspect_sounds(inspection);
}
