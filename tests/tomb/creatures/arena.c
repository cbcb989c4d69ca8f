#include "arena.h"

#include "tomb/camera/camera.h"
#include "tomb/explorer/explorer.h"

Arena arena;
Tomb *const tomb = &arena.play.tomb;
static TombLevelData *models;

enum {
    STATES = 14,
    FIRST_OF_STATES = 23, // The animations before it are there for their numbers.
    NO_STATE = 30,
};

#define BIT(state) (1u << (state))

// One ball on a box that can go from any state to any other: at once, or at the end of an attack.
typedef struct Rig {
    int type, nose, first, dead;
    int death, deaths; // Animations.
    uint32_t attacks;
    uint8_t speeds[STATES];
} Rig;

static const Rig rigs[] = {
    {7, 375, 8, 11, 20, 3, BIT(6) | BIT(7) | BIT(12), {[2] = 16, [3] = 100, [5] = 16, [6] = 100}},
    {8, 500, 1, 9, 0, 0, BIT(5) | BIT(6) | BIT(7), {[0] = 26, [2] = 16, [3] = 86, [6] = 86}},
    {9, 0, 1, 5, 0, 0, 0, {[2] = 40, [3] = 6}},
    {10, 600, 1, 7, 11, 1, BIT(5), {[2] = 50, [3] = 20}},
    {11, 600, 1, 3, 4, 1, BIT(2), {[1] = 40, [2] = 10}},
    {12, 400, 1, 5, 7, 2, BIT(4) | BIT(6) | BIT(7), {[2] = 20, [3] = 80, [4] = 70}},
    {13, 400, 1, 5, 7, 2, BIT(4) | BIT(6) | BIT(7), {[2] = 20, [3] = 80, [4] = 70}},
    {14, 400, 1, 5, 4, 2, BIT(4) | BIT(6) | BIT(7), {[2] = 20, [3] = 80, [4] = 70}},
    {15, 250, 1, 5, 7, 2, 0xfd0, {[3] = 60, [4] = 30, [8] = 20, [9] = 20}},
    {16, 200, 1, 5, 8, 1, BIT(2) | BIT(4), {[2] = 90, [3] = 50, [4] = 25}},
    {17, 200, 1, 3, 2, 1, BIT(2), {[1] = 30, [2] = 10}},
    {18, 2000, 1, 5, 0, 0, BIT(6) | BIT(7) | BIT(8), {[2] = 40, [3] = 90, [7] = 110}},
    {19, 400, 1, 5, 9, 2, 0x1d0, {[2] = 20, [3] = 80, [4] = 90, [7] = 80, [8] = 40}},
    {20, 150, 1, 5, 0, 0, 0x990, {[2] = 20, [3] = 80, [4] = 40, [7] = 80, [8] = 20, [13] = 50}},
    {23, 400, 1, 5, 8, 1, BIT(2) | BIT(6), {[3] = 80, [6] = 120}},
    {24, 0, 1, 2, 0, 0, 0, {0}},
    {27, 0, 1, 5, 15, 1, BIT(7), {[2] = 15, [3] = 45}},
    {28, 0, 1, 5, 12, 1, BIT(7), {[2] = 15, [3] = 45}},
    {29, 0, 2, 5, 13, 1, 0, {0}},
    {30, 0, 2, 5, 13, 1, BIT(1) | BIT(4), {[2] = 50, [3] = 60, [4] = 50}},
    {31, 0, 1, 5, 7, 1, BIT(6), {[2] = 15, [3] = 45}},
    {32, 0, 1, 5, 14, 1, BIT(6), {[2] = 15, [3] = 45}},
    {33, 0, 1, 9, 0, 0, BIT(6), {[2] = 40, [3] = 45}},
    {34, 0, 8, 10, 13, 1, 0x870, {[4] = 200, [5] = 200, [6] = 200, [7] = 30}},
    {161, 400, 0, 5, 0, 0, 0, {0}},
    {163, 0, 0, 5, 0, 0, 0, {0}},
    {181, 0, 0, 5, 0, 0, 0, {0}},
};

void expect_between(long actual, long low, long high, const char *what, const char *file, int line)
{
    if (actual < low || actual > high) {
        print_error("%s is %ld, not from %ld to %ld\n", what, actual, low, high);
        const TombItem *beast = arena.play.app ? tomb_item(tomb, BEAST) : NULL;
        if (beast) {
            print_error("type %d is at %d, %d, %d in state %d\n", beast->type, beast->position.x.value,
                        beast->position.y.value, beast->position.z.value, beast->state);
        }
        _fail(file, line);
    }
}

static void add_animation(TombBuilder *builder, const Rig *rig, int number, int state)
{
    const bool dead = state == rig->dead, attack = state < STATES && rig->attacks >> state & 1;
    const int frames = dead ? DEATH_FRAMES : attack ? ATTACK_FRAMES : number == 0 ? 100 : 8;
    TombDispatchDesc ways[STATES];
    for (int goal = 0; goal < STATES; goal++) {
        ways[goal] = (TombDispatchDesc){goal, attack ? frames - 1 : 0, frames, FIRST_OF_STATES + goal, 0};
    }
    const TombKeyframeDesc key = {
        .bounds = rig->type == 9 ? (TombBounds){{-60, -60, -60}, {60, 60, 60}}
                                 : (TombBounds){{-200, -800, -200}, {200, 0, (int16_t)(rig->nose + 200)}}};
    tomb_build_animation(builder, &(TombAnimationDesc){.state = state,
                                                       .frames = frames,
                                                       .rate = frames,
                                                       .speed = state < STATES ? rig->speeds[state] << 16 : 0,
                                                       .next_animation = number,
                                                       .keyframes = &key,
                                                       .keyframe_count = 1,
                                                       .dispatches = ways,
                                                       .dispatch_count = dead || state == NO_STATE ? 0 : STATES,
                                                       .commands = &(TombCommandDesc){.code = TOMB_CODE_FINISH},
                                                       .command_count = dead});
}

static void add_model(TombBuilder *builder, int type, TernVec3 middle, float half)
{
    TombShape shape = {0};
    const TernVec3 size = tern_vec3(half, half, half);
    tomb_shape_box(&shape, tern_vec3_sub(middle, size), tern_vec3_add(middle, size), (TombPaint){.color = 0x808080});
    TombJointDesc joints[RIG_MESHES] = {{.mesh = tomb_build_mesh(builder, &shape)}};
    for (int i = 1; i < RIG_MESHES; i++) {
        joints[i].mesh = joints[0].mesh;
    }
    tomb_build_model(builder, type, joints, RIG_MESHES);
}

static void add_rig(TombBuilder *builder, const Rig *rig)
{
    const bool bat = rig->type == 9;
    add_model(builder, rig->type, tern_vec3(0, bat ? 0 : -400, (float)rig->nose), bat ? 70 : 220);
    for (int number = 0; number < FIRST_OF_STATES + STATES; number++) {
        int state = number == 0 ? rig->first : number < FIRST_OF_STATES ? NO_STATE : number - FIRST_OF_STATES;
        state = number >= rig->death && number < rig->death + rig->deaths ? rig->dead : state;
        add_animation(builder, rig, number, rig->type == 15 && number == 19 ? 11 : state);
    }
}

TombBuilder *with_rigs(void)
{
    TombBuilder *builder = tomb_builder_create();
    if (!models) {
        tomb_add_explorer(builder);
        tomb_add_props(builder);
        for (size_t i = 0; i < TERN_COUNT(rigs); i++) {
            add_rig(builder, &rigs[i]);
        }
        add_model(builder, TOMB_TYPE_DOUBLE, tern_vec3(0, 0, 0), 100);
        tomb_build_animation(builder, &(TombAnimationDesc){0});
        add_model(builder, TOMB_TYPE_EXTRA, tern_vec3(0, 0, 0), 100);
        for (int i = 0; i < 2; i++) {
            tomb_build_animation(builder,
                                 &(TombAnimationDesc){.state = 46, .frames = 90, .rate = 90, .next_animation = i});
        }
        models = tomb_builder_finish(builder);
        builder = tomb_builder_create();
    }
    tomb_build_borrow(builder, models);
    return builder;
}

int put(TombBuilder *builder, int type, int room, int x, int z, int flags)
{
    return tomb_build_entity(builder, type, room, tomb_floor_point(builder, room, x, z), 0, flags);
}

TERN_SYSTEM(watch_sprays, receive(TombSpray, sprays, count))
{
    for (size_t i = 0; i < count; i++) {
        arena.sprays[sprays[i].kind]++;
    }
}

void begin_on(TombBuilder *builder, TernAppDesc desc)
{
    tomb_play_end(&arena.play);
    memset(&arena, 0, sizeof arena);
    size_t size;
    void *bytes = tomb_builder_encode(builder, &size);
    desc.title = TOMB_TITLE;
    desc.tick_rate = TOMB_TICK_RATE;
    desc.simulation_only = true;
    TernApp *app = tern_app_create(&desc);
    if (!tomb_game_add(app, &(TombGameDesc){.bytes = bytes, .size = size})) {
        fail_msg("%s", tern_error());
    }
    tern_free(bytes);
    tern_add_system(app, watch_sprays, .stage = TERN_LAST, .presentation = true);
    arena.play = tomb_play_app(app);
}

void begin(TombBuilder *builder)
{
    begin_on(builder, (TernAppDesc){.threads = 1});
}

void begin_duel(int type)
{
    TombBuilder *builder = with_rigs();
    const bool water = type == TOMB_TYPE_SWIMMING_CROCODILE || type == TOMB_TYPE_SWIMMING_RAT;
    const int room =
        tomb_build_room(builder, &(TombRoomDesc){.x = 1, .z = 1, .width = 24, .depth = 24, .water = water});
    put(builder, TOMB_TYPE_LARA, room, 12, 17, 0);
    put(builder, type, room, 12, 12, AWAKE);
    begin(builder);
    item(BEAST)->rotation.y.value = 0;
}

void end_arenas(void)
{
    tomb_play_end(&arena.play);
    tomb_level_destroy(models);
}

TombItem *item(int index)
{
    TombItem *found = tomb_edit_item(tomb, index);
    assert_non_null(found);
    return found;
}

TombMind *mind(int index)
{
    TombMind *found = tern_edit(tomb->world, tern_list_items(tomb->world, &tomb->state->items)[index], TombMind);
    assert_non_null(found);
    return found;
}

void tick(int ticks)
{
    tomb_play_ticks(&arena.play, 0, ticks);
}

void shoot(int index, int damage)
{
    tomb_kind_of(item(index)->type)->shot(tomb, item(index), (TombHealth){damage}, item(index)->position);
}

int count_items(int type, TombItem **first)
{
    int count = 0;
    for (int i = tomb_item_count(tomb); i-- > 0;) {
        const bool counts = item(i)->type == type && !item(i)->gone;
        count += counts;
        if (counts && first) {
            *first = item(i);
        }
    }
    return count;
}

void force(int index, int state)
{
    assert_true(tomb_force_animation(tomb, item(index), FIRST_OF_STATES + state));
    item(index)->speed.value = tomb_animation_of(tomb->data, item(index))->speed >> 16;
}

void check(bool done)
{
    if (!done) {
        fail_msg("%s", tern_error());
    }
}

void scramble(const TernType *type, char *value, TernRandom *random)
{
    static const int32_t numbers[] = {INT32_MIN, INT32_MAX, -1, 0, 1, 2, 3, 9, 65535, 1 << 30};
    if (type->kind == TERN_KIND_INT && type->size == sizeof(int32_t) && tern_random_below(random, 6) == 0) {
        memcpy(value, &numbers[tern_random_below(random, TERN_COUNT(numbers))], sizeof(int32_t));
    }
    for (size_t i = 0; type->kind == TERN_KIND_STRUCT && i < type->field_count; i++) {
        for (size_t k = 0; k < type->fields[i].count; k++) {
            scramble(type->fields[i].type, value + type->fields[i].offset + k * type->fields[i].type->size, random);
        }
    }
}

static int nose_of(int type)
{
    int nose = 0;
    for (size_t i = 0; i < TERN_COUNT(rigs); i++) {
        nose = rigs[i].type == (type == 21 || type == 22 ? 20 : type) ? rigs[i].nose : nose;
    }
    return nose;
}

// She stays up to date with no tick of her own, so that she may hang in the air. Other moods than an attack last only
// while she is out of its zone, which a box of another zone under her brings about.
void stage(Moment moment)
{
    static const TombMood moods[] = {TOMB_ATTACK, TOMB_BORED, TOMB_STALK, TOMB_ESCAPE};
    TombItem *beast = item(BEAST);
    force(BEAST, moment.state);
    beast->position = tomb_point(MID(12), 0, MID(12));
    beast->rotation.y.value = 0;
    beast->queued = moment.queued;
    beast->touching = moment.touching;
    const TombAngle angle = {moment.angle * 65536 / 360};
    TombLength3 her = tomb_point_along(tomb_point(MID(12), -moment.above, MID(12) + nose_of(beast->type)), angle,
                                       (TombLength){moment.distance ? moment.distance : 300});
    tomb_play_place(&arena.play, 0, her, tomb_turn(angle, TOMB_QUARTERS(moment.her_back ? 0 : 2)));
    tomb->lara->health.value = moment.her_death ? 0 : moment.her_health ? moment.her_health : 1000;
    TombMind *own = mind(BEAST);
    own->mood = moods[moment.mood];
    own->roused = moment.roused;
    own->aimed = own->struck = own->missed = false;
    // A mood other than an attack lasts while it believes that it cannot get to her.
    own->on_foot.open = own->in_flight.open = moment.mood == ATTACKING;
}

Outcome try_moment(Moment moment)
{
    if (mind(BEAST)->on_foot.question == 0 && mind(BEAST)->in_flight.question == 0) {
        tick(1);
    }
    stage(moment);
    const int health = tomb->lara->health.value;
    tick(1);
    const TombDeeds *deeds = &mind(BEAST)->deeds;
    return (Outcome){deeds->goal, deeds->queued, health - TERN_MAX(tomb->lara->health.value, 0),
                     item(BEAST)->rotation.y.value};
}

Outcome usual_outcome(Moment moment)
{
    Outcome tries[9], usual = {0};
    int most = 0;
    for (int i = 0; i < 9; i++) {
        tries[i] = try_moment(moment);
        int alike = 0;
        for (int k = 0; k <= i; k++) {
            alike += tries[k].goal == tries[i].goal;
        }
        usual = alike > most ? tries[i] : usual;
        most = TERN_MAX(most, alike);
    }
    return usual;
}

void expect_chance(Moment moment, int state, int chance)
{
    const double p = chance / 32768.0;
    const int tries = TERN_MIN(TERN_MAX((int)(40 / p), 400), 10000);
    int count = 0;
    for (int i = 0; i < tries; i++) {
        const Outcome outcome = try_moment(moment);
        count += outcome.goal == state || outcome.queued == state;
    }
    assert_near(count, tries * p, 4 * sqrt(tries * p * (1 - p)));
}

void expect_attack(int state, uint32_t mask, int damage, int then)
{
    for (int mesh = 0; mesh < RIG_MESHES; mesh++) {
        const Outcome outcome = try_moment((Moment){state, .distance = 2000, .touching = BIT(mesh)});
        expect(outcome.damage, mask >> mesh & 1 ? damage : 0);
        expect(outcome.queued, mask >> mesh & 1 ? then : 0);
    }
    try_moment((Moment){state, .distance = 4000, .touching = mask});
    for (int i = 0; i < ATTACK_FRAMES && item(BEAST)->state == state; i++) {
        item(BEAST)->touching = mask;
        tick(1);
    }
    expect(tomb->lara->health.value, 1000 - damage);
    expect(item(BEAST)->state, then);
}

void expect_turn(int state, int degrees)
{
    expect(try_moment((Moment){state, .distance = 5000, .angle = 60}).turn, 182 * degrees);
    expect(try_moment((Moment){state, .distance = 5000, .angle = -60}).turn, -182 * degrees);
}

void expect_neck(int state, uint32_t joints)
{
    const int count = __builtin_popcount(joints);
    item(BEAST)->neck.value = 0;
    for (int i = 1; i <= 20; i++) {
        try_moment((Moment){state, .distance = 5000, .angle = 80});
        assert_near(item(BEAST)->neck.value * count, TERN_MIN(i * 5 * 182, 80 * 65536 / 360), 24);
    }
    expect(item(BEAST)->neck_meshes, joints);
    for (int i = 0; i < 17; i++) {
        try_moment((Moment){state, .distance = 5000, .angle = 100});
    }
    expect(item(BEAST)->neck.value, 0);
}

int expect_death(int health, int state)
{
    const int kills = tomb->state->kills;
    expect(item(BEAST)->health.value, health);
    shoot(BEAST, health - 1);
    tick(2);
    expect(tomb->state->kills, kills);
    shoot(BEAST, 1);
    tick(1);
    const int animation = tomb_animation_number(tomb, item(BEAST));
    tick_until(item(BEAST)->status == TOMB_FINISHED, 120);
    tick(5);
    expect(item(BEAST)->state, state);
    expect(tomb->state->kills, kills + 1);
    return animation;
}

void expect_fight_of(int type, const int *amounts)
{
    begin_duel(type);
    for (int wounds = 0; wounds < 3 && tomb->lara->health.value > 0; wounds++) {
        tomb->lara->health.value = 1000;
        tomb->her->air.value = 1800;
        tick_until(tomb->lara->health.value != 1000, 1500);
        const int damage = 1000 - TERN_MAX(tomb->lara->health.value, 0);
        const int *amount = amounts;
        while (*amount && *amount != damage) {
            amount++;
        }
        expect(damage, *amount);
    }
}
