-- What every game starts from. A game's own rows of tracks come after these, and so count instead.
return {
    starts_with = { 84 }, -- The pistols.
    tracks = {
        { id = 2, loop = true, fade_out = 1 },
        { id = 5, channel = "ambience", loop = true, fade_in = 1, fade_out = 1 },
        { id = 13, channel = "signal", sound = 173 },
        -- The cutscenes.
        { id = 22, last = 25, channel = "speech", fade_out = 0.2 },
        -- The lessons in Lara's home, and then the bosses' lines.
        { id = 26, last = 56, channel = "speech", fade_out = 0.1, sound = 174 },
        { id = 57, last = 60, channel = "ambience", loop = true, fade_in = 1, fade_out = 1 },
    },
}
