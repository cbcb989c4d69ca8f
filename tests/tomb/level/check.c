// Each finding of the pre-flight checks: the sample level is damaged in one way, and must come out mended.
#include "suites.h"

static TombLevelData *level;
static TombRoom *room;
static uint16_t *trigger; // The switch's: header, setup, switch, entity, camera and its word, flip.

static TombSector *sector(int x, int z)
{
    return &room->sectors.items[x * room->columns_z + z];
}

static void begin(void)
{
    level = sample_level();
    room = &level->rooms.items[0];
    trigger = &level->floor_data.items[sector(2, 2)->floor_data];
}

// Goes through a file, as a level does. Null expects no finding.
static void finish(const char *finding, bool playable, int line)
{
    size_t size = 0;
    void *file = tomb_level_encode(level, &size);
    tomb_level_destroy(level);
    level = tomb_level_parse("a.phd", file, size);
    tern_free(file);
    assert_non_null(level);
    TombFindings findings;
    _assert_int_equal(tomb_level_check("a.phd", level, &findings), playable, __FILE__, line);
    if (!playable) {
        check_contains(tern_error(), finding, __FILE__, line);
    } else {
        check_contains(findings.count ? findings.items[0].text : "nothing", finding ? finding : "nothing", __FILE__,
                       line);
        // All that is left to find the second time is the entities that were left out.
        assert_true(tomb_level_check("a.phd", level, &findings));
        for (uint32_t i = 0; i < findings.count; i++) {
            check_contains(findings.items[i].text,
                           strstr(findings.items[i].text, "not drawn") ? "entity" : "there is no type -1", __FILE__,
                           line);
        }
    }
    room = level->rooms.items;
}

#define AFTER(damage, finding, playable, mended)                                                                      \
    (begin(), (void)(damage), finish(finding, playable, __LINE__), _assert_true(mended, #mended, __FILE__, __LINE__), \
     tomb_level_destroy(level))
#define WARNS(damage, finding, mended) AFTER(damage, finding, true, mended)
#define TOLERATES(quirk) AFTER(quirk, NULL, true, true)
#define REFUSES(damage, finding) AFTER(damage, finding, false, true)
#define ITEM(span, index) level->span.items[index]

TEST(editors_quirks_pass_without_a_word)
{
    TOLERATES(0);
    TOLERATES(memset(level->palette[0], 255, 3));
    TOLERATES(room->flags = 321);
    TOLERATES(room->quads.items[0].texture |= 0x8000);
    TOLERATES(room->portals.items[0].corners[0].x--);
    TOLERATES((sector(4, 1)->box = TOMB_NO_BOX, sector(4, 1)->floor = sector(4, 1)->ceiling = 4));
    TOLERATES(memset(level->animated_textures.items, 0, 2 * level->animated_textures.count));
    TOLERATES(memset(level->zones.items, 0, 2 * level->zones.count));
    TOLERATES(ITEM(overlaps, 0) &= 0x8000);
    TOLERATES(ITEM(rooms, 3).alternate = 1);
    TOLERATES(ITEM(rooms, 2).alternate = 3);
    TOLERATES(level->sound_map[5] = -1);
    TOLERATES(ITEM(meshes, 0).normals.items[0] = (TombVec16){0});
    TOLERATES((level->demo.items = (uint8_t[28]){[24] = 90}, level->demo.count = 28));
    TOLERATES(trigger[2] |= 0x8000);
}

TEST(rooms_are_mended)
{
    WARNS(room->quads.items[2].vertices[3] = 999, "room 0, quad 2: there is no vertex 999", true);
    WARNS(room->triangles.items[0].texture = 999, "room 0, triangle 0: there is no texture 999", true);
    WARNS(room->sprites.items[0].vertex = 999, "room 0, sprite 0: there is no vertex 999", !room->sprites.count);
    WARNS(room->sprites.items[0].sprite = 2, "room 0, sprite 0: there is no sprite texture 2", !room->sprites.count);
    WARNS(room->portals.items[1].room = 4, "room 0, portal 1: there is no room 4", room->portals.count == 1);
    WARNS(room->lights.items[0].falloff = INT32_MIN, "room 0, light 0", !room->lights.count);
    WARNS(room->statics.items[0].id = 7, "room 0, static mesh 0: no type has the id 7", !room->statics.count);
    WARNS(room->statics.items[0].position.y = INT32_MAX, "room 0, static mesh 0: it is too far", !room->statics.count);
    WARNS(room->alternate = 4, "room 0: room 4 cannot be its alternate", room->alternate == -1);
    WARNS(room->alternate = 0, "room 0: room 0 cannot be its alternate", room->alternate == -1);
    WARNS(room->x = 5, "room 0: its corner 5, 0", room->x == 0);
    WARNS(ITEM(rooms, 3).z = INT32_MAX, "room 3: its corner", ITEM(rooms, 3).z == TOMB_FARTHEST);
    WARNS(room->top = INT32_MIN, "room 0: its top or bottom", room->top == -TOMB_FARTHEST);
    WARNS(ITEM(rooms, 1).columns_x = 0, "room 1: its grid of 0 by 3", ITEM(rooms, 1).sectors.count == 9);
    WARNS(sector(2, 1)->below = 9, "room 0, sector 2, 1: the room below it, 9, does not exist",
          sector(2, 1)->below == TOMB_NO_ROOM);
    WARNS(sector(2, 1)->above = 0, "room 0, sector 2, 1: the room above it, 0, is its own",
          sector(2, 1)->above == TOMB_NO_ROOM);
    WARNS(sector(1, 1)->above = 1, "room 0, sector 1, 1: the room above it, 1, lies elsewhere", true);
    WARNS(sector(3, 1)->box = 99, "room 0, sector 3, 1: there is no box 99", sector(3, 1)->box == TOMB_NO_BOX);
}

static bool trigger_is(const uint16_t *words, size_t count)
{
    return memcmp(&ITEM(floor_data, sector(2, 2)->floor_data), words, 2 * count) == 0;
}

TEST(floor_data_keeps_what_is_sound)
{
    WARNS(trigger[3] = 3, "room 0, sector 2, 2, floor data word 4: there is no entity 3",
          trigger_is((uint16_t[]){0x8204, 0x3e00, 1, 0x400, 0, 0x8c00}, 6));
    WARNS(trigger[4] = 0x402, "there is no camera 2", trigger_is((uint16_t[]){0x8204, 0x3e00, 1, 2, 0x8c00}, 5));
    WARNS(trigger[6] = 0x8c0a, "there is no flip slot 10",
          trigger_is((uint16_t[]){0x8204, 0x3e00, 1, 2, 0x400, 0x8000}, 6));
    WARNS(trigger[3] = 0x802, "there is no sink 2", true);
    WARNS(trigger[3] = 0x1803, "there is no entity 3", true);
    WARNS(trigger[3] = 0x2040, "there is no track 64", true);
    WARNS(trigger[3] = 0x2411, "there is no flip effect 17", true);
    WARNS(trigger[3] = 0x2810, "there is no secret 16", tomb_level_secret_count(level) == 1);
    WARNS(trigger[3] = 0x2c00, "there is no action 11", true);
    WARNS(ITEM(spots, 0).room_or_strength = 4, "there is no room for camera 0", true);
    WARNS(ITEM(spots, 1).flags_or_box = 99, "there is no box for sink 1", tomb_level_secret_count(level) == 1);
    WARNS(trigger[2] = 3, "there is no entity 3; the trigger is dropped", !sector(2, 2)->floor_data);
    WARNS(trigger[0] = 0x8904, "there is no trigger type 9", !sector(2, 2)->floor_data);
    WARNS(trigger[0] = 7, "there is no function 7", !sector(2, 2)->floor_data);
    WARNS(ITEM(floor_data, sector(4, 1)->floor_data + 1) = 4, "there is no room 4; the doorway is dropped",
          !sector(4, 1)->floor_data);
    WARNS(sector(2, 2)->floor_data = 999, "room 0, sector 2, 2, floor data word 999: the floor data ends",
          !sector(2, 2)->floor_data);
    WARNS(level->floor_data.count--, "room 3, sector 0, 1", true);
}

TEST(models_are_mended)
{
    WARNS(ITEM(mesh_pointers, 1) = 99, "mesh pointer 1: it leads to no whole mesh",
          !ITEM(meshes, ITEM(mesh_pointers, 1)).vertices.count);
    WARNS(ITEM(meshes, 0).normals.count = 1, "mesh 0: it has 8 vertices but 1 normals",
          ITEM(meshes, 0).shades.count == 8);
    WARNS(ITEM(meshes, 0).colored_triangles.items[1].vertices[0] = 8,
          "mesh 0, coloured triangle 1: there is no vertex 8", ITEM(meshes, 0).colored_triangles.count == 2);
    WARNS(ITEM(animations, 1).last = 0, "animation 1: its frames cannot run from 3 to 0",
          ITEM(animations, 1).last == 3);
    WARNS(ITEM(animations, 0).rate = 0, "animation 0: its rate is 0", ITEM(animations, 0).rate == 1);
    WARNS(ITEM(animations, 1).acceleration = INT32_MIN, "animation 1: its speed overflows", !ITEM(animations, 1).speed);
    WARNS(ITEM(animations, 1).frame_offset = 1 << 30, "animation 1: there are no 3 like keyframes", true);
    WARNS(ITEM(frames, 14 + 9) = 3, "animation 0: there are no 3 like keyframes", true);
    WARNS(ITEM(commands, 3) = 9, "animation 1, command 1", ITEM(animations, 1).command_count == 1);
    WARNS(ITEM(animations, 1).first_command = 999, "animation 1, command 0", !ITEM(animations, 1).command_count);
    WARNS(ITEM(animations, 1).next_animation = 99, "animation 1: there is no animation 99",
          ITEM(animations, 1).next_frame == 3);
    WARNS(ITEM(animations, 1).next_frame = 9, "animation 1: it goes to frame 9", ITEM(animations, 1).next_frame == 2);
    WARNS(ITEM(animations, 0).change_count = 2, "animation 0: there are no 2 state changes",
          !ITEM(animations, 0).change_count);
    WARNS(ITEM(changes, 0).first_dispatch = 1, "state change 0: there are no 1 dispatches from 1",
          !ITEM(changes, 0).dispatch_count);
    WARNS(ITEM(dispatches, 0).frame = 48, "dispatch 0: it goes to frame 48", ITEM(dispatches, 0).frame == 6);
    WARNS(ITEM(dispatches, 0).animation = -1, "dispatch 0: there is no animation -1",
          ITEM(dispatches, 0).low > ITEM(dispatches, 0).high);
    WARNS(ITEM(trees, 0) = 1, "model of type 0, mesh 1: it pops an empty stack", !ITEM(trees, 0));
    WARNS(ITEM(trees, 2) = INT32_MAX, "model of type 0, mesh 1: it is 2147483647 from", !ITEM(trees, 2));
    WARNS(ITEM(models, 2).type = UINT32_MAX, "model 2: there is no type", level->models.count == 2);
    WARNS(ITEM(models, 1).first_mesh = 99, "model of type 55: there are no 1 meshes from 99",
          ITEM(models, 1).type == 57);
    WARNS((ITEM(models, 1).mesh_count = 2, ITEM(models, 1).tree = 1), "model of type 55: its tree at 1",
          level->models.count == 2);
    WARNS(ITEM(models, 1).animation = 99, "model of type 55: there is no animation 99",
          ITEM(models, 1).animation == TOMB_NO_ANIMATION);
    WARNS(ITEM(static_types, 0).mesh = 99, "static mesh type 0: there is no mesh 99", !room->statics.count);
}

TEST(pictures_and_sounds_are_mended)
{
    WARNS(ITEM(textures, 1).page = 1, "object texture 1: there is no page 1", !ITEM(textures, 1).page);
    WARNS(level->pages.count = 0, "object texture 0: there is no page 0", level->pages.count == 1);
    WARNS(ITEM(sprites, 1).width = UINT16_MAX, "sprite 1: it reaches past its page",
          ITEM(sprites, 1).width >> 8 == 251);
    WARNS(level->palette[9][1] = 200, "palette entry 9", level->palette[9][1] == 63);
    WARNS(ITEM(sequences, 0).negated_length = -3, "sprite sequence 0: there are no 3 sprites from 0",
          !level->sequences.count);
    WARNS(ITEM(sequences, 0).type = -2, "sprite sequence 0: there is no type -2", !level->sequences.count);
    WARNS(ITEM(animated_textures, 0) = 2, "animated texture group 1", ITEM(animated_textures, 0) == 1);
    WARNS(ITEM(animated_textures, 3) = 999, "animated texture group 0", !ITEM(animated_textures, 0));
    WARNS(level->sound_map[8] = 1, "sound 8: there is no detail 1", level->sound_map[8] == -1);
    WARNS(ITEM(samples, 0) = 0, "sound 5: sample 0 is missing or no WAV file", level->sound_map[5] == -1);
    WARNS(ITEM(sound_details, 0).flags = 2 << 2, "sound 5: sample 1 is missing", level->sound_map[5] == -1);
    WARNS(level->samples.count = 0, "the level is silent", level->sound_map[5] == -1);
    WARNS(ITEM(sources, 0).sound = 256, "sound source 0: there is no sound 256", !level->sources.count);
    WARNS(ITEM(sources, 0).position.x = INT32_MIN, "sound source 0: it is too far", !level->sources.count);
}

TEST(entities_keep_their_numbers_and_boxes_are_mended)
{
    WARNS(ITEM(placements, 1).room = 99, "entity 1: it is outside its room 99; moved to room 0",
          !ITEM(placements, 1).room);
    WARNS(ITEM(placements, 1).position.x = 99999, "entity 1: 99999, 0, 2560 is outside its room 0 and every other",
          ITEM(placements, 1).type == -1 && ITEM(placements, 2).type == 57);
    WARNS(ITEM(placements, 1).type = -7, "entity 1: there is no type -7", ITEM(placements, 1).type == -1);
    WARNS(ITEM(placements, 1).type = 7, "entity 1: its type 7 has no model", true);
    static const int16_t never_drawn[] = {128, 169, 170, 176, 177, 178, 179, 183};
    for (size_t i = 0; i < TERN_COUNT(never_drawn); i++) {
        TOLERATES(ITEM(placements, 1).type = never_drawn[i]);
    }
    WARNS(ITEM(placements, 1).type = 21, "entity 1: its type 21 has no model", true);
    TOLERATES((ITEM(placements, 1).type = 21, ITEM(placements, 2).type = 22,
               ITEM(models, level->models.count - 1).type = 20));
    WARNS(ITEM(placements, 2).type = 0, "entity 2: it is a second Lara", ITEM(placements, 2).type == -1);
    WARNS(ITEM(spots, 0).position.z = INT32_MAX, "camera or sink 0", ITEM(spots, 0).position.z == TOMB_FARTHEST);
    WARNS(ITEM(boxes, 1).max_x = INT32_MAX, "box 1: it reaches too far", ITEM(boxes, 1).max_x == TOMB_FARTHEST);
    WARNS(ITEM(boxes, 1).link = 0xbfff, "box 1: there is no overlap 16383", ITEM(boxes, 1).link & 0x8000);
    WARNS(ITEM(overlaps, 0) = 99, "overlap 0: there is no box 99", true);
    WARNS(ITEM(overlaps, level->overlaps.count - 1) &= 0x7fff, "the last list has no end", true);
}

// Many animations that all run the same long list of commands.
static void share_commands(void)
{
    enum {
        COUNT = 60000
    };
    level->commands.items = TERN_ARENA_NEW(&level->arena, int16_t, level->commands.count = COUNT);
    TombAnimation animation = ITEM(animations, 0);
    animation.command_count = COUNT;
    level->animations.items = TERN_ARENA_NEW(&level->arena, TombAnimation, level->animations.count = COUNT);
    for (int i = 0; i < COUNT; i++) {
        ITEM(commands, i) = TOMB_CODE_FINISH;
        ITEM(animations, i) = animation;
    }
}

TEST(what_cannot_be_played_is_refused)
{
    REFUSES(level->rooms.count = 0, "a.phd: rooms: there are none");
    REFUSES(ITEM(placements, 0).type = 55, "a.phd: entities: Lara (type 0) is in none of the rooms");
    REFUSES(ITEM(placements, 0).position.y = INT32_MAX, "a.phd: entities: Lara");
    REFUSES(ITEM(models, 0).animation = TOMB_NO_ANIMATION, "a.phd: models: Lara (type 0) has no model with animations");
    REFUSES(share_commands(), "a.phd: its records share their lists");
}

TEST(a_flood_of_findings_is_counted)
{
    begin();
    memset(level->palette, 255, sizeof level->palette);
    TombFindings findings;
    assert_true(tomb_level_check("a.phd", level, &findings));
    assert_int_equal(findings.count, 201);
    assert_contains(findings.items[200].text, "and 55 more");
    tomb_level_destroy(level);
}

int run_check_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(editors_quirks_pass_without_a_word),
        cmocka_unit_test(rooms_are_mended),
        cmocka_unit_test(floor_data_keeps_what_is_sound),
        cmocka_unit_test(models_are_mended),
        cmocka_unit_test(pictures_and_sounds_are_mended),
        cmocka_unit_test(entities_keep_their_numbers_and_boxes_are_mended),
        cmocka_unit_test(what_cannot_be_played_is_refused),
        cmocka_unit_test(a_flood_of_findings_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
