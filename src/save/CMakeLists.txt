tern_module(save PART sim
    SOURCES
        codec.c functions.c handles.c migrations.c rewind.c save_feature.c save_read.c save_read_entities.c
        crash/backtrace.c crash/feature.c crash/report.c
        save_write.c scene_outline.c scene_spawn.c scene_values.c scene_write.c value_read.c value_write.c
        edit/command.c edit/record.c edit/trees.c
        ghost/figure.c ghost/file.c ghost/ghost.c ghost/pose.c ghost/record.c ghost/show.c ghost/track.c
        replay/digest.c replay/events.c replay/feature.c replay/file.c replay/player.c replay/recorder.c
    LINKS ${CMAKE_DL_LIBS}
)
