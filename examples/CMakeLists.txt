tern_compile_quickly()

# tern_example(NAME [LINKS ...] [ARGS ...] [EXPECT regex])
# Builds NAME.c as examples/NAME in the build folder. The test example_NAME runs it there with ARGS; it must exit with
# status 0, and its output must match EXPECT. LINKS defaults to tern::sim.
function(tern_example name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "EXPECT" "LINKS;ARGS")
    if(NOT ARG_LINKS)
        set(ARG_LINKS tern::sim)
    endif()
    add_executable(example_${name} ${name}.c)
    tern_strict(example_${name})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(example_${name} PRIVATE ${ARG_LINKS})
    add_test(NAME example_${name} COMMAND ${CMAKE_COMMAND} "-DCOMMAND=$<TARGET_FILE:example_${name}>;${ARG_ARGS}"
        "-DEXPECT=${ARG_EXPECT}" -P ${PROJECT_SOURCE_DIR}/cmake/TernExpect.cmake)
    set_tests_properties(example_${name} PROPERTIES LABELS example TIMEOUT 300)
endfunction()

tern_example(hello LINKS tern::tern ARGS --headless --ticks 60 --size 320x180 --screenshot hello.png)
configure_file(bird.glb bird.glb COPYONLY)
configure_file(robot.glb robot.glb COPYONLY)
# It walks for 141 ticks, and steps at once and then every 0.36 s.
tern_example(animation LINKS tern::tern ARGS --headless --ticks 200 --size 320x180 --screenshot animation.png
    EXPECT "^7 steps")
# At 1 m/s.
tern_example(root_motion EXPECT "^2.00 m along, its neck 1.0 m up\n4.00 m along")
tern_example(loading EXPECT "2 ready, 1 failed\ndragon.glb: no such file[^\n]*\nrobot.glb is kept\nbird.glb is freed")
tern_example(lights LINKS tern::tern ARGS --headless --ticks 900 --size 160x90 --screenshot lights.png)

tern_example(chat EXPECT "^Ben hears Ada: Anyone here.\nAda hears Ben: Right behind you.\n$")
tern_example(replication LINKS tern::tern ARGS --headless --ticks 30 --size 160x90 --screenshot replication.png
    --host 127.0.0.1:0 --secret-file replication.secret EXPECT "listening on 127.0.0.1:")

tern_example(sounds LINKS tern::tern ARGS --headless --measure EXPECT "^louder on the right\nlouder on the left")
tern_example(units EXPECT "250 m up at 50 m/s")
tern_example(archives EXPECT "^levels/höhle.txt: 6 bytes\nreadme.txt: 9 bytes\n$")
tern_example(translations EXPECT "has 1 coin\n.*Otwórz. Otwarta\nOla ma jedną monetę\nOla ma 3 monety\nOla ma 12 monet\n")
configure_file(po/pl.po po/pl.po COPYONLY)
# A lap is 2 pi radians, at 1.2 a second.
tern_example(ghost LINKS tern::tern ARGS --headless --ticks 480 --size 320x180 --screenshot ghost.png
    EXPECT "lap 1: Ada took 5.2 s")
tern_example(bricks LINKS tern::tern ARGS --demo bricks.png EXPECT "2 draw calls, 0 refused.score [1-9][0-9]+, lives 3")
tern_example(custom_shader LINKS tern::tern ARGS --demo custom_shader.png EXPECT "28802 triangles, 0 refused")

# The world and the schedule. A comment works out the expected figures where they are not plain.
# (100 + 10) m at 5 m/s.
tern_example(systems EXPECT "^Boat 2 wins after 22 s")
# (3 + 2 + 1) * 2.
tern_example(ordering EXPECT "dealt 12 damage")
# Two days of 14 hours end at hour 24 + 19, of which 43 - 28 were dark.
tern_example(conditions EXPECT "^Harvest after 43 hours: 56 eggs laid, 15 oil burnt")
tern_example(queries EXPECT "bat 100, orc 75, troll 100")
tern_example(columns EXPECT "^tick 1: 9000 sparks\ntick 2: 8000 sparks\n.*tick 10: 0 sparks\n$")
tern_example(bundles EXPECT "shield up: hull 97\nshield down: hull 87\nshield up: hull 84\nhulk: hull 74")
tern_example(changes EXPECT "lobby: player 1 joins. player 1 has 0.\nkick-off: player 2 joins. player 2 has 0.\n\
lull:\ngoal: player 2 has 3.\nsulk: 1 left.\n")
# 5 + 6 + 10.
tern_example(lists EXPECT "Wren walked 21 m")
tern_example(hierarchy EXPECT "packed: 37 kg\nthe sack does not go into its own purse\nore lost: 5 kg")
# Two mines for 50 ticks.
tern_example(events EXPECT "bank 250, audit 250, jingles 100")
# A die's mean is 3.5, here with a standard error of 0.005.
tern_example(sums EXPECT "100000 soldiers from 1 to 6, 3.5 on average\nthe same on 1 and 4 threads")
# A diamond of radius r has 2r(r + 1) + 1 cells.
tern_example(parallel_for EXPECT "puts out 1861 fires")
tern_example(pipelines EXPECT "^tick 1: 10 10 10 4\n$")
tern_example(queues EXPECT "^tick 1: 2 barrels stand\n$")
tern_example(features EXPECT "^3 goats ate 150\n3 goats ate 30\n$")
# 1 + 2 + ... + 1000.
tern_example(background EXPECT "^500500 gold after 121 steps\n$")
tern_example(rewind EXPECT "played: 6 stones\nrewound: 0 stones\nreplayed: 6 stones, 60 of 60 ticks the same")
# At 6 m/s, 60 ticks one way and 20 the other.
tern_example(actions EXPECT "^4.0 m along, 1 jump")
tern_example(rebinding EXPECT "^jump: Space, jump: A, crouch: C, .*jump: C, jump: A, crouch: nothing, change: Enter")
# Two gold in every tenth tick.
tern_example(replay EXPECT "600 ticks: 120 gold.*150 ticks: 30 gold.*tick 160 differs from the recording in Miner")
tern_example(mistakes EXPECT "Hidden state: [^\n]*next_wave_from_static.*A cycle: .*next_wave.*ambush.*\
registration: [^\n]*next_wave[^\n]*ambush.*Put right: fine")
tern_example(atlas LINKS tern::tern ARGS --demo atlas.png EXPECT "4 pictures on 1 page")
tern_example(particles LINKS tern::tern ARGS --headless --ticks 60 --size 160x90 --screenshot particles.png)
tern_example(post_effects LINKS tern::tern ARGS --headless --ticks 2 --size 160x90 --screenshot post_effects.png)
# Three steps of 0.3 m.
tern_example(character LINKS tern::tern ARGS --headless --ticks 100 EXPECT "^0.9 m up, on its feet")
tern_example(materials LINKS tern::tern ARGS --headless --ticks 60 --size 160x90 --screenshot materials.png EXPECT "^$")
tern_example(cameras LINKS tern::tern ARGS --headless --ticks 60 --size 160x90 --screenshot cameras.png EXPECT "^$")
tern_example(text LINKS tern::tern ARGS --headless --ticks 2 --size 320x180 --screenshot text.png EXPECT "^$")

# A sack in each tick, and a harvest in every tenth.
tern_example(saves EXPECT "saved: Long Acre has 20 sacks from 2.*later: [^\n]* 50 sacks from 5.*loaded: [^\n]* 20 sacks from 2")
tern_example(settings EXPECT "^1920 by 1080, QUALITY_HIGH")
tern_example(scenes LINKS tern::tern ARGS --headless --ticks 40 EXPECT "3 turrets. the east one turns at -2")
configure_file(yard/yard.yaml yard/yard.yaml COPYONLY)
configure_file(yard/turret.yaml yard/turret.yaml COPYONLY)
tern_example(physics LINKS tern::tern ARGS --headless --ticks 150 EXPECT "^the wall is 5 m high\nthe wall is [0-3] m high\n")
tern_example(gems LINKS tern::tern ARGS --headless --ticks 2 --size 160x90 --screenshot gems.png EXPECT "^$")
# The first gem lies 6 m to the right, and counts ten.
add_test(NAME example_gems_played COMMAND sh -c "$<TARGET_FILE:example_gems> --headless --ticks 70 --check --save gems.yaml \
--input '${CMAKE_CURRENT_SOURCE_DIR}/gems.input.yaml' && grep -A2 'phase:' gems.yaml")
set_tests_properties(example_gems_played PROPERTIES LABELS example PASS_REGULAR_EXPRESSION "PAUSED.*score: 10[^0-9]")
tern_example(menu LINKS tern::tern ARGS --headless --ticks 2 --size 160x90 --screenshot menu.png EXPECT "^$")

tern_example(data_script EXPECT "^Over the Hills\ncamp.glb: 1 wolves\n.*pass3.glb: 6 wolves, rain\n$")
if(TARGET tern_cli)
    # In 3.5 s, moons with laps of 1, 2 and 3 s make 3 + 1 + 1.
    add_test(NAME example_orbits COMMAND ${CMAKE_COMMAND}
        "-DCOMMAND=$<TARGET_FILE:tern_cli>;play;${CMAKE_CURRENT_SOURCE_DIR}/orbits.lua;--headless;--ticks;210;--check"
        "-DEXPECT=lap 5, at [0-9] m\n$" -P ${PROJECT_SOURCE_DIR}/cmake/TernExpect.cmake)
    # It walks into the first gem, which lies 6 m to the right and is worth 10.
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/gems_lua.yaml "- {tick: 1, tap: restart, hold: {move_right: 1}}\n")
    add_test(NAME example_gems_lua COMMAND ${CMAKE_COMMAND}
        "-DCOMMAND=sh;-c;$<TARGET_FILE:tern_cli> play ${CMAKE_CURRENT_SOURCE_DIR}/gems.lua --headless --ticks 60 \
--check --input gems_lua.yaml --size 160x90 --screenshot gems_lua.png --save gems_lua_end.yaml && grep score: gems_lua_end.yaml"
        "-DEXPECT=^ *[^\n]*score: 10[^0-9]" -P ${PROJECT_SOURCE_DIR}/cmake/TernExpect.cmake)
    set_tests_properties(example_orbits example_gems_lua PROPERTIES LABELS example TIMEOUT 300)
endif()

if(TARGET tern_video)
    # To FFmpeg a picture is a film of one frame.
    tern_example(film LINKS tern::video EXPECT "^watched to the end\n$"
        ARGS ${PROJECT_SOURCE_DIR}/docs/images/swarm.png --headless --ticks 10 --size 160x90 --screenshot film.png)
endif()
