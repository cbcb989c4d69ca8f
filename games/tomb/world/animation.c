// Stepping an animation.
#include "animation.h"

#include "../lara/lara.h"
#include "points.h"
#include "sounds.h"
#include "triggers.h"

enum {
    MOVE = 1,
    JUMP,
    FREE_HANDS,
    FINISH,
    SOUND,
    EFFECT,
};

enum {
    WINGED_MUTANT = 20,
    SHOOTING_MUTANT,
    CLAWING_MUTANT,
};

int32_t tomb_model_type(int32_t type)
{
    return type == SHOOTING_MUTANT || type == CLAWING_MUTANT ? WINGED_MUTANT : type;
}

const TombModel *tomb_model_of(const TombLevelData *data, int32_t type)
{
    type = tomb_model_type(type);
    for (uint32_t i = 0; type >= 0 && i < data->models.count; i++) {
        if (data->models.items[i].type == (uint32_t)type) {
            return &data->models.items[i];
        }
    }
    return NULL;
}

const TombAnimation *tomb_animation_of(const TombLevelData *data, const TombItem *item)
{
    return (uint32_t)item->animation < data->animations.count ? &data->animations.items[item->animation] : NULL;
}

int32_t tomb_animation_number(const Tomb *tomb, const TombItem *item)
{
    const TombModel *model = tomb_model_of(tomb->data, item->type);
    return model && tomb_animation_of(tomb->data, item) ? item->animation - model->animation : TOMB_NONE;
}

int32_t tomb_frame_number(const Tomb *tomb, const TombItem *item)
{
    const TombAnimation *animation = tomb_animation_of(tomb->data, item);
    return animation ? tomb_within((int64_t)item->frame - animation->first, 0, UINT16_MAX) : TOMB_NONE;
}

// By the file's own numbers.
static bool go_to(const TombLevelData *data, TombItem *item, int64_t index, int64_t frame)
{
    if (index < 0 || index >= data->animations.count) {
        return false;
    }
    const TombAnimation *animation = &data->animations.items[index];
    item->animation = (int32_t)index;
    item->frame = tomb_within(frame, animation->first, TERN_MAX(animation->first, animation->last));
    return true;
}

bool tomb_set_animation(const Tomb *tomb, TombItem *item, int32_t number, int32_t frame)
{
    const TombLevelData *data = tomb->data;
    const TombModel *model = tomb_model_of(data, item->type);
    if (!model || model->animation == TOMB_NO_ANIMATION || number < 0) {
        return false;
    }
    // A model's animations end where the next model's begin.
    int64_t end = data->animations.count;
    for (uint32_t i = 0; i < data->models.count; i++) {
        const uint16_t first = data->models.items[i].animation;
        end = first > model->animation && first < end ? first : end;
    }
    const int64_t index = (int64_t)model->animation + number;
    return index < end && go_to(data, item, index, (int64_t)data->animations.items[index].first + frame);
}

bool tomb_borrow_animation(const Tomb *tomb, TombItem *item, int32_t type, int32_t number, int32_t frame)
{
    TombItem owner = {.type = type};
    if (!tomb_set_animation(tomb, &owner, number, frame)) {
        return false;
    }
    item->animation = owner.animation;
    item->frame = owner.frame;
    item->state = item->goal = tomb_animation_of(tomb->data, item)->state;
    return true;
}

void tomb_reset_animation(const Tomb *tomb, TombItem *item)
{
    item->queued = 0;
    if (!tomb_borrow_animation(tomb, item, item->type, 0, 0)) {
        item->animation = item->frame = TOMB_NONE;
        item->state = item->goal = 0;
    }
}

static void enter(const TombLevelData *data, TombItem *item, int32_t index, int32_t frame)
{
    if (!go_to(data, item, index, frame)) {
        go_to(data, item, item->animation, item->frame);
    }
    item->state = data->animations.items[item->animation].state;
    item->queued = item->queued == item->state ? 0 : item->queued;
}

static void dispatch(const TombLevelData *data, const TombAnimation *animation, TombItem *item)
{
    for (uint32_t c = 0; c < animation->change_count; c++) {
        const TombStateChange *change = &data->changes.items[animation->first_change + c];
        for (uint32_t d = 0; change->goal == item->goal && d < change->dispatch_count; d++) {
            const TombDispatch *way = &data->dispatches.items[change->first_dispatch + d];
            if (item->frame >= way->low && item->frame <= way->high) {
                enter(data, item, way->animation, way->frame);
                return;
            }
        }
    }
}

static void run_end_command(Tomb *tomb, TombItem *item, const int16_t *command, TombSpeed *next_jump)
{
    if (command[0] == MOVE) {
        item->position = tomb_to_world(item, tomb_point(command[1], command[2], command[3]));
    } else if (command[0] == JUMP) {
        item->fall_speed.value = next_jump->value ? next_jump->value : command[1];
        item->speed.value = command[2];
        item->airborne = true;
        next_jump->value = 0;
    } else if (command[0] == FREE_HANDS && item == tomb->lara) {
        tomb->her->hands = TOMB_HANDS_FREE;
    } else if (command[0] == FINISH && item != tomb->lara) {
        item->status = TOMB_FINISHED;
    }
}

// Those of the animation's end if there is a `next_jump`, and otherwise those of the frame.
static void run_commands(Tomb *tomb, TombItem *item, TombSpeed *next_jump)
{
    static const uint8_t lengths[] = {1, 4, 3, 1, 1, 3, 3};
    const TombAnimation *animation = &tomb->data->animations.items[item->animation];
    const int32_t frame = item->frame;
    uint32_t word = animation->first_command;
    for (uint32_t i = 0; i < animation->command_count && word < tomb->data->commands.count; i++) {
        const int16_t *command = tomb->data->commands.items + word;
        word += (uint16_t)command[0] < TERN_COUNT(lengths) ? lengths[command[0]] : 1;
        if (word > tomb->data->commands.count) {
            break;
        }
        if (next_jump) {
            run_end_command(tomb, item, command, next_jump);
        } else if (command[0] == SOUND && (uint16_t)command[1] == frame) {
            tomb_sound(tomb, command[2] & 0x3fff, item);
        } else if (command[0] == EFFECT && (uint16_t)command[1] == frame) {
            tomb_run_effect(tomb, command[2] & 0x3fff, item);
        }
    }
}

static void next_frame(Tomb *tomb, TombItem *item, TombSpeed *next_jump)
{
    const TombLevelData *data = tomb->data;
    item->touching = 0;
    item->frame = tomb_within((int64_t)item->frame + 1, data->animations.items[item->animation].first, UINT16_MAX + 1);
    if (item->state != item->goal) {
        dispatch(data, &data->animations.items[item->animation], item);
    }
    const TombAnimation *animation = &data->animations.items[item->animation];
    if (item->frame > animation->last) {
        run_commands(tomb, item, next_jump);
        enter(data, item, animation->next_animation, animation->next_frame);
        item->goal = item == tomb->lara ? item->goal : item->state;
    }
    run_commands(tomb, item, NULL);
}

static TombSpeed speed_at(const TombAnimation *animation, int64_t k)
{
    return (TombSpeed){(int32_t)((animation->speed + animation->acceleration * k) >> 16)};
}

void tomb_fall(TombItem *item)
{
    const TombTicks tick = {1};
    const bool slow = tern_unit_less(item->fall_speed, TOMB_FAST_FALL_SPEED);
    item->fall_speed = tern_unit_add(item->fall_speed, tern_unit_mul(slow ? TOMB_GRAVITY : TOMB_FAST_GRAVITY, tick));
    item->position.y = tern_unit_add(item->position.y, tern_unit_mul(item->fall_speed, tick));
}

static void move(Tomb *tomb, TombItem *item, TombAngle heading)
{
    const TombTicks tick = {1};
    const TombAnimation *animation = &tomb->data->animations.items[item->animation];
    const int32_t k = item->frame - animation->first;
    if (item->airborne) {
        tomb_fall(item);
        if (item == tomb->lara) {
            item->speed = tern_unit_add(item->speed, tern_unit_sub(speed_at(animation, k), speed_at(animation, k - 1)));
        }
    } else {
        item->speed = speed_at(animation, k);
    }
    item->position = tomb_point_along(item->position, heading, tern_unit_mul(item->speed, tick));
}

void tomb_animate(Tomb *tomb, TombItem *item)
{
    if (tomb_animation_of(tomb->data, item)) {
        next_frame(tomb, item, &(TombSpeed){0});
        move(tomb, item, item->rotation.y);
    }
}

void tomb_animate_lara(Tomb *tomb, TombAngle heading, TombSpeed *next_jump)
{
    if (tomb_animation_of(tomb->data, tomb->lara)) {
        next_frame(tomb, tomb->lara, next_jump);
        move(tomb, tomb->lara, heading);
    }
}
