-- A script of version 1, with every field. Never change it: a later program must still read it.
return {
    version = 1,
    title = "Höhlen",
    authors = { "One", "Two" },
    starts_with = { 84, 93 },
    opening = { { film = "FMV/LOGO.RPL" }, { film = "FMV/NONE.RPL", optional = true } },
    menu = { file = "DATA/TITLE.PHD", track = 2, backdrop = true },
    home = { { level = "DATA/ONE.PHD", title = "Home", takes_guns = true, outfit = true } },
    story = {
        { film = "FMV/INTRO.RPL" },
        { level = "DATA/ONE.PHD", title = "First", track = 57, secrets = 2 },
        { cutscene = "DATA/CUT.PHD", track = 23, x = 3000, z = 4000, yaw = 16384, flipped = true, holsters = true },
        { statistics = true },
        { level = "DATA/TWO.PHD", title = "Second", track = 58, gives = { 84, 85 }, takes_scions = true },
        { statistics = true },
    },
    tracks = {
        { id = 3, last = 4, channel = "music", loop = false, volume = 0.5, fade_in = 0, fade_out = 0.5, sound = 10 },
        { id = 58, channel = "ambience", loop = true, file = "other/rain.wav" },
    },
    creatures = { wolf = { health = 9, temper = "bold", wit = 100, nose = 10, radius = 20 }, giant = { wit = 5 } },
}
