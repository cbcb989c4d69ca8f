// Turns the explorer's clips into a model's animations.
#include "clip.h"
#include "figure.h"

enum {
    MOST_DISPATCHES = 64,
    MOST_COMMANDS = 16,
};

static const TombClipExit STANDING_EXITS[] = {
    ANY(WALK, TOMB_CLIP_WALK_START),
    ANY(RUN, TOMB_CLIP_RUN_START),
    ANY(POSE, TOMB_CLIP_POSE),
    ANY(HOP_BACK, TOMB_CLIP_HOP_OFF),
    ANY(TURN_RIGHT, TOMB_CLIP_TURN),
    ANY(TURN_LEFT, TOMB_CLIP_TURN + 1),
    ANY(DEAD, TOMB_CLIP_DEATH),
    ANY(LAND, TOMB_CLIP_LAND),
    ANY(CROUCH, TOMB_CLIP_CROUCH),
    ANY(WALK_BACK, TOMB_CLIP_BACK_START),
    ANY(STEP_RIGHT, TOMB_CLIP_STEP_RIGHT),
    ANY(STEP_LEFT, TOMB_CLIP_STEP_LEFT),
    ANY(JUMP_UP, TOMB_CLIP_SPRING_UP),
    ANY(HOLD_BLOCK, TOMB_ANIM_HOLD_BLOCK),
    ANY(PICK_UP, TOMB_CLIP_PICK_UP),
    ANY(SWITCH_DOWN, TOMB_CLIP_SWITCH_DOWN),
    ANY(SWITCH_UP, TOMB_CLIP_SWITCH_UP),
    ANY(USE_KEY, TOMB_CLIP_USE_KEY),
    ANY(USE_PUZZLE, TOMB_CLIP_USE_PUZZLE),
    ANY(SPECIAL_DEATH, TOMB_CLIP_CRUSHED),
    ANY(USE_MIDAS, TOMB_CLIP_USE_MIDAS),
    ANY(TURN_TO_GOLD, TOMB_CLIP_TURN_TO_GOLD),
};

// It fills the numbers that she has no use for.
static const TombClip SPARE = {CLIP(0, NULL, STAND, 1), .rate = 1, .next = TOMB_ANIM_STAND, KEYS(STANDING)};

static int list_dispatches(const TombClip *clip, TombDispatchDesc dispatches[MOST_DISPATCHES])
{
    int count = 0;
    for (size_t i = 0; clip->ready && i < TERN_COUNT(STANDING_EXITS); i++) {
        dispatches[count++] =
            (TombDispatchDesc){STANDING_EXITS[i].goal, clip->ready, clip->frames, STANDING_EXITS[i].to, 0};
    }
    for (uint32_t i = 0; i < clip->exits.count; i++) {
        const TombClipExit *way = &clip->exits.items[i];
        const int high = TERN_MIN(way->high, clip->frames);
        for (int late = 0; late <= (way->keeps_time ? high - way->low : 0); late++) {
            TERN_ASSERT(count < MOST_DISPATCHES, "a clip has too many exits");
            const int low = way->low + late;
            dispatches[count++] = (TombDispatchDesc){way->goal, low, way->keeps_time ? low : high, way->to, late};
        }
    }
    return count;
}

// Its own, and a footfall for each step that ends inside it.
static int list_commands(const TombClip *clip, TombCommandDesc commands[MOST_COMMANDS])
{
    TERN_ASSERT(clip->commands.count + 2 <= MOST_COMMANDS, "a clip has too many commands");
    int count = 0;
    for (uint32_t i = 0; i < clip->commands.count; i++) {
        commands[count++] = clip->commands.items[i];
    }
    for (int side = 0; side < 2; side++) {
        const TombClipStep step = clip->steps[side];
        if (step.height > 0 && step.land < clip->frames) {
            commands[count++] = (TombCommandDesc)SOUND(step.land, STEP);
        }
    }
    return count;
}

// The rules hang her by the top of her bounds, so that must be exact.
static void fit_height(const TombBuilder *builder, const TombClip *clip, int frame, TombKeyframeDesc *keyframe)
{
    const bool hangs = clip->top && frame >= clip->top_from;
    if (hangs || clip->grounded) {
        TombBounds bounds = tomb_build_pose_bounds(builder, keyframe);
        const int shift = hangs ? -clip->top - bounds.min.y : -bounds.max.y;
        bounds.min.y = (int16_t)(bounds.min.y + shift);
        bounds.max.y = (int16_t)(bounds.max.y + shift);
        keyframe->offset.y = (int16_t)(keyframe->offset.y + shift);
        keyframe->bounds = bounds;
    }
}

static void add_clip(TombBuilder *builder, const TombClip *clip)
{
    TombKeyframeDesc keyframes[TOMB_CLIP_MOST_KEYFRAMES];
    TombDispatchDesc dispatches[MOST_DISPATCHES];
    TombCommandDesc commands[MOST_COMMANDS];
    const TombAnimationDesc desc = {
        .state = (int)clip->state,
        .frames = clip->frames,
        .rate = tomb_clip_rate(clip),
        .speed = tomb_clip_fixed(clip->speed),
        .acceleration = tomb_clip_fixed(clip->acceleration),
        .next_animation = clip->next,
        .next_frame = clip->next_frame,
        .keyframes = keyframes,
        .keyframe_count = tomb_clip_keyframes(clip, keyframes),
        .dispatches = dispatches,
        .dispatch_count = list_dispatches(clip, dispatches),
        .commands = commands,
        .command_count = list_commands(clip, commands),
    };
    for (int i = 0; i < desc.keyframe_count; i++) {
        fit_height(builder, clip, i * desc.rate, &keyframes[i]);
    }
    tomb_build_animation(builder, &desc);
}

void tomb_add_explorer(TombBuilder *builder)
{
    tomb_add_figure(builder);
    for (int number = 0; number < TOMB_CLIP_COUNT; number++) {
        const TombClip *clip = tomb_clip(number);
        add_clip(builder, clip ? clip : &SPARE);
    }
}

const char *tomb_explorer_animation_name(int number)
{
    const TombClip *clip = tomb_clip(number);
    return clip ? clip->name : NULL;
}
