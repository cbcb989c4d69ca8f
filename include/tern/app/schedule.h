/// When systems run. Stages, labels and pipelines give an order, registration order settles the rest, and every
/// parallel run gives the result of that one serial order. Deferred changes take effect at the end of each stage.
///
/// All names are copied. Each call returns false and sets tern_error() on a mistake that it can see at once. Before the
/// app has started, or inside a feature's set-up, that mistake is also kept and reported with those found later.
#ifndef TERN_APP_SCHEDULE_H
#define TERN_APP_SCHEDULE_H

#include <tern/app/loop.h>

/// Once, before the first tick or when the system's feature is added.
#define TERN_STARTUP "Startup"
/// The stages of a tick.
#define TERN_FIRST "First"
#define TERN_PRE_UPDATE "PreUpdate"
#define TERN_UPDATE "Update"
#define TERN_POST_UPDATE "PostUpdate"
#define TERN_LAST "Last"
/// The stages of a frame. The first runs before the frame's ticks, the rest after them.
#define TERN_FRAME_INPUT "FrameInput"
#define TERN_FRAME_UPDATE "FrameUpdate"
#define TERN_FRAME_PREPARE "FramePrepare"
#define TERN_FRAME_DRAW "FrameDraw"
#define TERN_FRAME_PRESENT "FramePresent"
/// Once, when the app ends or the system's feature is removed, while the data is still there.
#define TERN_TEARDOWN "Teardown"

enum {
    TERN_MAX_NAMES = 8 ///< The length of the lists of names below. Sets carry more.
};

/// A label is a string. This gives the one that a system or a tag stands for, and fails to compile if it is misspelt.
#define TERN_LABEL(system_or_tag) (&#system_or_tag[0 * sizeof(__typeof__(system_or_tag) *)])

/// When and how a system runs.
typedef struct TernSystemOptions {
    /// Default TERN_UPDATE. A system tied to a pipeline moves to an earlier or later stage if its order needs that.
    const char *stage;
    const char *labels[TERN_MAX_NAMES]; ///< Besides its own name, and "feature/name" if it is in a feature.
    const char *before[TERN_MAX_NAMES]; ///< Before every system with these labels.
    const char *after[TERN_MAX_NAMES];
    const char *sets[TERN_MAX_NAMES];
    const char *at[TERN_MAX_NAMES]; ///< Stages of pipelines, as "pipeline.Stage".
    const char *loop;               ///< Default the innermost loop of its pipelines.
    const char *decides;            ///< For a condition: the pipeline that it runs or cancels.
    TernSystemFunction *when;       ///< A TERN_CONDITION, asked just before each run.
    TernSystemFunction *unless;
    const char *name;  ///< Replaces the system's own. It keys locals and random numbers; repeats get "#2" and so on.
    uint32_t grain;    ///< Fewest rows in a slice. Default 128; lower it for few entities with much work each.
    bool serial;       ///< Never split.
    bool main_thread;  ///< Runs, unsplit, on the thread that drives the app: for the window and for drawing.
    bool presentation; ///< No part of the simulation, like every system of a frame or of a presentation feature.
} TernSystemOptions;

/// `tern_add_system(app, move, .after = {TERN_LABEL(steer)})`
#define tern_add_system(app, ...)                          \
    tern_app_add_system((app), TERN_PP_FIRST(__VA_ARGS__), \
                        __extension__ &(TernSystemOptions){TERN_PP_REST(__VA_ARGS__)})
/// `options` may be null.
TERN_API bool tern_app_add_system(TernApp *app, TernSystemFunction *system, const TernSystemOptions *options);
TERN_API bool tern_app_add_system_desc(TernApp *app, const TernSystem *system, const TernSystemOptions *options);

/// A set gives its name as a label, and all its options but `name` and `decides`, to each system that lists it. It does
/// not order them. Sets may list sets. `tern_add_set(app, "ai", .when = playing, .before = {"movement"})`
#define tern_add_set(app, ...) \
    tern_app_add_set((app), TERN_PP_FIRST(__VA_ARGS__), __extension__ &(TernSystemOptions){TERN_PP_REST(__VA_ARGS__)})
TERN_API bool tern_app_add_set(TernApp *app, const char *name, const TernSystemOptions *options);

/// A stage of your own. It lies between TERN_FIRST and TERN_LAST or, if it is ordered against frame stages, between
/// TERN_FRAME_UPDATE and TERN_FRAME_PRESENT: directly after what it must follow, or else directly before what it must
/// precede, or else after TERN_UPDATE.
typedef struct TernStageDesc {
    const char *name;
    const char *before[TERN_MAX_NAMES], *after[TERN_MAX_NAMES];
} TernStageDesc;

/// `tern_add_stage(app, .name = "Damage", .after = {TERN_UPDATE})`
#define tern_add_stage(app, ...) tern_app_add_stage((app), &(TernStageDesc){__VA_ARGS__})
TERN_API bool tern_app_add_stage(TernApp *app, const TernStageDesc *desc);

/// A chain of stages for some piece of data. Systems tied to one stage end before those of the next begin.
typedef struct TernPipelineDesc {
    const char *name;
    const char *stages[TERN_MAX_NAMES]; ///< Default "Write", "Read", "Clear".
    /// Stages whose systems are skipped when the condition that `decides` the pipeline is false. It is asked just
    /// before the first of these.
    const char *cancellable[TERN_MAX_NAMES];
    const char *start; ///< The stage to begin with, wrapping round. Default the first.
    const char *loop;  ///< The loop that it belongs to, if any.
    bool frame;        ///< Its systems land in the frame, not the tick, unless they name a stage.
} TernPipelineDesc;

/// `tern_add_pipeline(app, .name = "forces", .stages = {"Add", "Use"})`
#define tern_add_pipeline(app, ...) tern_app_add_pipeline((app), &(TernPipelineDesc){__VA_ARGS__})
TERN_API bool tern_app_add_pipeline(TernApp *app, const TernPipelineDesc *desc);

/// Systems that repeat until a round in which every pipeline of the loop that has a condition is cancelled. Deferred
/// changes take effect before the loop and after each round.
typedef struct TernLoopDesc {
    const char *name;         ///< Also a label.
    const char *stage;        ///< Default TERN_UPDATE, or as its pipelines need.
    const char *loop;         ///< The loop around it, if any.
    TernSystemFunction *when; ///< Asked before the first round.
    uint32_t limit;           ///< Most rounds in a run; reaching it logs one warning. Default 1000.
} TernLoopDesc;

/// `tern_add_loop(app, .name = "settle", .limit = 20)`
#define tern_add_loop(app, ...) tern_app_add_loop((app), &(TernLoopDesc){__VA_ARGS__})
TERN_API bool tern_app_add_loop(TernApp *app, const TernLoopDesc *desc);

/// Makes an event type a queue: a pipeline named after the type, with the stages Write, Read and Clear. Systems that
/// `send` it run first, those that `receive` it run next and only if it holds something, and then it clears itself.
/// What a receiver sends waits for the next round. `tern_add_queue(app, Job)` or `tern_add_queue(app, Job, "loop")`
#define tern_add_queue(app, ...) \
    tern_app_add_queue((app), TERN_TYPE(TERN_PP_FIRST(__VA_ARGS__)), TERN_PP_SECOND(__VA_ARGS__, NULL))
TERN_API bool tern_app_add_queue(TernApp *app, const TernType *type, const char *loop);

// Looking at the schedule.

/// The stages in running order, or null past the last.
TERN_API const char *tern_app_stage_at(TernApp *app, size_t index);
/// How many systems a stage holds, or all stages if `stage` is null. -1 if there is no such stage.
TERN_API int tern_app_system_count(TernApp *app, const char *stage);

typedef enum TernReport {
    TERN_REPORT_AMBIGUITIES, ///< A line for each pair that conflicts and is ordered only by registration.
    TERN_REPORT_CHART,       ///< The serial order as text, with a column for each pipeline.
    TERN_REPORT_GRAPH,       ///< For Graphviz: what `--schedule` writes.
} TernReport;

/// Free it with tern_free. Returns null and sets tern_error() if the schedule has mistakes.
TERN_API char *tern_app_report(TernApp *app, TernReport report);

#endif
