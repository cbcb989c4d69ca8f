// Tern's own games and demos.
#include "parts.h"

const Offer launcher_games[] = {
    {"space", "Tern Space", "Build a rocket, reach orbit, land on the Moon.",
     "Space stages · W A S D steer · Shift and Control throttle · Escape opens the menu", .program = "tern-space"},
    {"tomb", "The Flight of the Tern", "Tern Tomb's own game: climb, swim and explore.", TOMB_KEYS,
     .program = TOMB_PROGRAM},
    {"gems", "Gems", "One minute of gems and mines, written in Lua.",
     "W A S D move · Space dashes · Escape opens the menu", .program = "tern-play", .script = "gems.lua"},
    {0},
};

const Offer launcher_demos[] = {
    {"showcase", "Showcase", "Light, water and fog at dusk",
     "Drag to look around · 1 to 9 switch effects · Escape comes back", .program = "tern",
     .arguments = {"demo", "showcase"}},
    {"arena", "Arena", "Football, online or with bots", "W A S D move · Space dashes · Escape opens the menu",
     .program = "tern", .arguments = {"demo", "arena"}},
    {"physics", "Physics", "A yard where time rewinds",
     "W A S D move · F throws · Hold R to rewind · Escape comes back", .program = "tern",
     .arguments = {"demo", "physics"}},
    {"swarm", "Swarm", "100,000 birds on every core", "Drag to look around · Escape comes back", .program = "tern",
     .arguments = {"demo", "swarm"}},
    {"ui", "Workshop", "Menus in three languages", "Dress up a robot with the mouse, the keys or a pad.",
     .program = "tern", .arguments = {"demo", "ui"}},
    {0},
};
