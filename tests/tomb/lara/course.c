#include "course.h"

enum {
    SPACING = 32, ///< Sectors between the copies.
    PATIENCE = 400,
};

static bool is_mirrored(const Run *run)
{
    return run->copy >= 4;
}

static TombVec32 turned(TombVec32 v, int quarters)
{
    for (int i = 0; i < (quarters & 3); i++) {
        v = (TombVec32){v.z, v.y, -v.x};
    }
    return v;
}

static TombVec32 direction(const Run *run, int x, int y, int z)
{
    return turned((TombVec32){is_mirrored(run) ? -x : x, y, z}, run->copy);
}

static TombVec32 origin(const Run *run)
{
    return (TombVec32){(run->copy + 1) * SPACING * SECTOR, 0, SPACING * SECTOR};
}

TombVec32 course_point(const Run *run, int x, int y, int z)
{
    TombVec32 v = direction(run, x, y, z);
    return (TombVec32){origin(run).x + v.x, y, origin(run).z + v.z};
}

int course_yaw(const Run *run, int yaw)
{
    return (int16_t)(unmirrored(run, (TombAngle){yaw}) + run->copy * QUARTER);
}

TombVec32 where(const Run *run)
{
    TombLength3 at = run->tomb.lara->position;
    TombVec32 v = turned((TombVec32){at.x.value - origin(run).x, at.y.value, at.z.value - origin(run).z}, -run->copy);
    v.x = is_mirrored(run) ? -v.x : v.x;
    return v;
}

int unmirrored(const Run *run, TombAngle angle)
{
    return (int16_t)(is_mirrored(run) ? -angle.value : angle.value);
}

int yaw_of(const Run *run)
{
    return unmirrored(run, (TombAngle){run->tomb.lara->rotation.y.value - run->copy * QUARTER});
}

TombLaraState state_of(const Run *run)
{
    static const TombLaraState pairs[][2] = {{TOMB_STATE_TURN_LEFT, TOMB_STATE_TURN_RIGHT},
                                             {TOMB_STATE_STEP_LEFT, TOMB_STATE_STEP_RIGHT},
                                             {TOMB_STATE_JUMP_LEFT, TOMB_STATE_JUMP_RIGHT},
                                             {TOMB_STATE_SHIMMY_LEFT, TOMB_STATE_SHIMMY_RIGHT},
                                             {TOMB_STATE_SURFACE_LEFT, TOMB_STATE_SURFACE_RIGHT}};
    TombLaraState state = (TombLaraState)run->tomb.lara->state;
    for (size_t i = 0; is_mirrored(run) && i < TERN_COUNT(pairs); i++) {
        if (state == pairs[i][0] || state == pairs[i][1]) {
            return pairs[i][state == pairs[i][0]];
        }
    }
    return state;
}

TombBuilder *begin_level(void **state, Run *run)
{
    run->cast = *state;
    if (!run->cast->models) {
        skip();
    }
    TombBuilder *builder = tomb_builder_create();
    tomb_build_borrow(builder, run->cast->models);
    return builder;
}

void begin_run(Run *run, TombPlay play)
{
    run->play = play;
    run->tomb = play.tomb;
}

static void build_copy(TombBuilder *builder, const Run *run, const TombRoomDesc *desc)
{
    // The builder reads the map into a room that is then thrown away.
    TombBuilder *scratch = tomb_builder_create();
    int plain = tomb_build_room(scratch, desc);
    int width = (int)strcspn(desc->map, "\n"), depth = (int)strlen(desc->map) / (width + 1);
    TombVec32 a = course_point(run, desc->x * SECTOR, 0, desc->z * SECTOR);
    TombVec32 b = course_point(run, (desc->x + width) * SECTOR, 0, (desc->z + depth) * SECTOR);
    int room = tomb_build_room(builder, &(TombRoomDesc){.x = TERN_MIN(a.x, b.x) / SECTOR,
                                                        .z = TERN_MIN(a.z, b.z) / SECTOR,
                                                        .width = run->copy & 1 ? depth : width,
                                                        .depth = run->copy & 1 ? width : depth,
                                                        .floor = desc->floor,
                                                        .ceiling = desc->ceiling,
                                                        .water = desc->water});
    for (int i = 0; i < width * depth; i++) {
        int x = desc->x + i % width, z = desc->z + i / width;
        TombSquare square = *tomb_build_square(scratch, plain, x, z);
        TombVec32 tilt = direction(run, square.tilt_x, 0, square.tilt_z), at = course_point(run, lane(x), 0, lane(z));
        square.tilt_x = tilt.x;
        square.tilt_z = tilt.z;
        *tomb_build_square(builder, room, at.x / SECTOR, at.z / SECTOR) = square;
    }
    tomb_level_destroy(tomb_builder_finish(scratch));
}

void try_course(void **state, const Course *course, void (*trial)(Run *run))
{
    Run run = {0};
    TombBuilder *builder = begin_level(state, &run);
    int rooms = 0;
    while (rooms < COURSE_ROOMS && course->rooms[rooms].map) {
        rooms++;
    }
    for (run.copy = 0; run.copy < COURSE_COPIES; run.copy++) {
        run.first_room = run.copy * rooms;
        for (int i = 0; i < rooms; i++) {
            build_copy(builder, &run, &course->rooms[i]);
        }
        if (course->furnish) {
            course->furnish(builder, &run);
        }
    }
    tomb_build_entity(builder, 0, 0, tomb_floor_point(builder, 0, SPACING, SPACING), 0, 0);
    begin_run(&run, tomb_play_built(builder));
    for (run.copy = 0; run.copy < COURSE_COPIES; run.copy++) {
        run.first_room = run.copy * rooms;
        trial(&run);
    }
    tomb_play_end(&run.play);
}

void place(Run *run, int room, int x, int y, int z, int yaw)
{
    TombVec32 at = course_point(run, x, y, z);
    tomb_play_place(&run->play, run->first_room + room, tomb_point(at.x, at.y, at.z),
                    (TombAngle){course_yaw(run, yaw)});
}

void hold(Run *run, uint32_t keys, int ticks)
{
    const uint32_t lefts = LEFT | STEP_LEFT, rights = RIGHT | STEP_RIGHT;
    if (is_mirrored(run)) {
        keys = (keys & ~(lefts | rights)) | (keys & lefts) << 1 | (keys & rights) >> 1;
    }
    for (int i = 0; i < ticks; i++) {
        tomb_play_ticks(&run->play, keys, 1);
        run->tomb = run->play.tomb;
        int32_t state = run->tomb.lara->state;
        if (run->cast && state < TOMB_STATE_COUNT) {
            run->cast->seen[state] = true;
        }
    }
}

static void describe(const Run *run)
{
    TombVec32 at = where(run);
    print_error("At %d quarter turns%s she is at %d %d %d, in state %d and animation %d:%d\n", run->copy & 3,
                is_mirrored(run) ? ", mirrored," : "", at.x, at.y, at.z, state_of(run), tomb_lara_animation(&run->tomb),
                tomb_lara_frame(&run->tomb));
}

int hold_until_at(Run *run, uint32_t keys, TombLaraState state, const char *file, int line)
{
    int ticks = 0;
    for (; ticks < PATIENCE && state_of(run) != state; ticks++) {
        hold(run, keys, 1);
    }
    expect_at(run, state_of(run), state, state, "her state", file, line);
    return ticks;
}

int come_to_rest(Run *run, uint32_t keys)
{
    int ticks = 0;
    do {
        hold(run, keys, 1);
        expect_between(run, ++ticks, 1, PATIENCE);
    } while (tomb_lara_animation(&run->tomb) != TOMB_ANIM_STAND);
    return ticks;
}

void expect_at(const Run *run, long actual, long least, long most, const char *what, const char *file, int line)
{
    if (actual < least || actual > most) {
        describe(run);
        print_error("%s is %ld, and not from %ld to %ld\n", what, actual, least, most);
        _fail(file, line);
    }
}
