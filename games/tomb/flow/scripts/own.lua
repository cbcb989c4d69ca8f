return {
    version = 1,
    title = "The Flight of the Tern",
    authors = { "The Tern project" },
    menu = { file = "DATA/TITLE.PHD", track = 2, backdrop = true },
    story = {
        { film = "FMV/DAWN.RPL" },
        { level = "DATA/TEMPLE.PHD", title = "The Temple of the Tern", track = 57 },
        { statistics = true },
        { cutscene = "DATA/CUT1.PHD", track = 23 },
        { level = "DATA/ROOST.PHD", title = "The Winter Roost", track = 59 },
        { statistics = true },
    },
}
