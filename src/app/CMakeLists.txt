tern_module(app PART sim
    SOURCES
        app.c arguments.c arrange.c check.c execute.c features.c flags.c functions.c graph.c hooks.c order.c predict.c
        program.c registry.c removal.c report.c run.c scenarios.c sort.c stages.c systems.c ticks.c tool.c trace.c)
