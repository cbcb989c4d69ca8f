#include "stepper.h"

static const TombAnimation *current(const Stepper *stepper)
{
    return animation_of(stepper->level, stepper->type, stepper->number);
}

int stepper_state(const Stepper *stepper)
{
    return current(stepper)->state;
}

const int16_t *command_of(const TombLevelData *level, const TombAnimation *animation, TombCommandCode code)
{
    static const int WORDS[] = {0, 4, 3, 1, 1, 3, 3};
    const int16_t *words = level->commands.items;
    TERN_ASSERT(words, "the level has no commands");
    for (int i = 0, at = animation->first_command; i < animation->command_count; i++, at += WORDS[words[at]]) {
        if (words[at] == (int)code) {
            return &words[at + 1];
        }
    }
    return NULL;
}

static void go(Stepper *stepper, int animation, int frame)
{
    stepper->number = animation - model_of(stepper->level, stepper->type)->animation;
    stepper->frame = frame - current(stepper)->first;
}

static void dispatch(Stepper *stepper, int goal)
{
    const TombAnimation *animation = current(stepper);
    const int frame = animation->first + stepper->frame;
    for (int i = 0; i < animation->change_count && animation->state != goal; i++) {
        const TombStateChange *change = &stepper->level->changes.items[animation->first_change + i];
        for (int k = 0; k < change->dispatch_count && change->goal == goal; k++) {
            const TombDispatch *way = &stepper->level->dispatches.items[change->first_dispatch + k];
            if (way->low <= frame && frame <= way->high) {
                go(stepper, way->animation, way->frame);
                return;
            }
        }
    }
}

void step(Stepper *stepper, int goal)
{
    stepper->frame++;
    dispatch(stepper, goal);
    const TombAnimation *animation = current(stepper);
    if (stepper->frame >= frames_of(animation)) {
        const int16_t *move = command_of(stepper->level, animation, TOMB_CODE_MOVE);
        stepper->travel += move ? move[2] : 0;
        stepper->finished |= command_of(stepper->level, animation, TOMB_CODE_FINISH) != NULL;
        stepper->freed_hands |= command_of(stepper->level, animation, TOMB_CODE_FREE_HANDS) != NULL;
        go(stepper, animation->next_animation, animation->next_frame);
    }
    stepper->travel += (current(stepper)->speed + current(stepper)->acceleration * stepper->frame) >> 16;
}

int step_to(Stepper *stepper, int goal, int limit)
{
    int steps = 0;
    while (stepper_state(stepper) != goal && steps++ < limit) {
        step(stepper, goal);
    }
    return steps;
}
