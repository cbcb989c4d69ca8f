local WIND, HEARTBEAT = 59, 60
local STATISTICS = { statistics = true }

return {
    version = 1,
    title = "Tomb Raider: Unfinished Business",
    authors = { "Core Design" },
    opening = {
        { film = "FMV/CORE.RPL", optional = true },
        { film = "FMV/ESCAPE.RPL", optional = true },
    },
    menu = { file = "DATA/TITLE.PHD", track = 2 },
    story = {
        { level = "DATA/EGYPT.PHD", title = "Return to Egypt", track = WIND, secrets = 3 },
        STATISTICS,
        { level = "DATA/CAT.PHD", title = "Temple of the Cat", track = WIND, secrets = 4 },
        STATISTICS,
        { level = "DATA/END.PHD", title = "Atlantean Stronghold", track = HEARTBEAT, secrets = 2 },
        STATISTICS,
        { level = "DATA/END2.PHD", title = "The Hive", track = HEARTBEAT, secrets = 1 },
        STATISTICS,
    },
}
