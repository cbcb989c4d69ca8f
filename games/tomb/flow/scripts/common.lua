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
    creatures = {
        wolf = { health = 6, temper = "wary", wit = 8192, nose = 375, radius = 341 },
        bear = { health = 20, temper = "bold", wit = 16384, nose = 500, radius = 341 },
        bat = { health = 1, temper = "wary", wit = 1024, nose = 0, radius = 102 },
        crocodile = { health = 20, temper = "bold", wit = 8192, nose = 600, radius = 341 },
        swimming_crocodile = { health = 20, temper = "bold", wit = 1024, nose = 600, radius = 341 },
        lion = { health = 30, temper = "bold", wit = 32767, nose = 400, radius = 341 },
        lioness = { health = 25, temper = "bold", wit = 8192, nose = 400, radius = 341 },
        panther = { health = 45, temper = "bold", wit = 8192, nose = 400, radius = 341 },
        gorilla = { health = 22, temper = "wary", wit = 32767, nose = 250, radius = 341 },
        rat = { health = 5, temper = "wary", wit = 8192, nose = 200, radius = 204 },
        swimming_rat = { health = 5, temper = "bold", wit = 8192, nose = 200, radius = 204 },
        t_rex = { health = 100, temper = "bold", wit = 32767, nose = 2000, radius = 341 },
        raptor = { health = 20, temper = "bold", wit = 16384, nose = 400, radius = 341 },
        winged_mutant = { health = 50, temper = "wary", wit = 32767, nose = 150, radius = 341 },
        shooting_mutant = { health = 50, temper = "wary", wit = 8192, nose = 150, radius = 341 },
        clawing_mutant = { health = 50, temper = "wary", wit = 32767, nose = 150, radius = 341 },
        centaur = { health = 120, temper = "bold", wit = 32767, nose = 400, radius = 341 },
        mummy = { health = 18, temper = "wary", wit = 0, nose = 0, radius = 341 },
        larson = { health = 50, temper = "wary", wit = 32767, nose = 0, radius = 102 },
        pierre = { health = 70, temper = "wary", wit = 32767, nose = 0, radius = 102 },
        skater = { health = 125, temper = "wary", wit = 32767, nose = 0, radius = 204 },
        cowboy = { health = 150, temper = "wary", wit = 32767, nose = 0, radius = 102 },
        shotgun_man = { health = 200, temper = "bold", wit = 32767, nose = 0, radius = 102 },
        natla = { health = 400, temper = "bold", wit = 32767, nose = 0, radius = 204 },
        giant = { health = 500, temper = "bold", wit = 32767, nose = 0, radius = 341 },
    },
}
