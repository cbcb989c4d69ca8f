local PISTOLS = 84
local CAVE, WATER, WIND, HEARTBEAT = 57, 58, 59, 60
local STATISTICS = { statistics = true }

return {
    version = 1,
    title = "Tomb Raider",
    authors = { "Core Design" },
    opening = {
        { film = "FMV/CORE.RPL" },
        { film = "FMV/ESCAPE.RPL", optional = true },
        { film = "FMV/CAFE.RPL" },
    },
    menu = { file = "DATA/TITLE.PHD", track = 2 },
    home = {
        { film = "FMV/MANSION.RPL" },
        { level = "DATA/GYM.PHD", title = "Lara's Home", secrets = 0, takes_guns = true, outfit = true },
    },
    story = {
        { film = "FMV/SNOW.RPL" },
        { level = "DATA/LEVEL1.PHD", title = "Caves", track = CAVE, secrets = 3 },
        STATISTICS,
        { level = "DATA/LEVEL2.PHD", title = "City of Vilcabamba", track = CAVE, secrets = 3 },
        STATISTICS,
        { level = "DATA/LEVEL3A.PHD", title = "Lost Valley", track = CAVE, secrets = 5 },
        STATISTICS,
        { level = "DATA/LEVEL3B.PHD", title = "Tomb of Qualopec", track = CAVE, secrets = 3 },
        { cutscene = "DATA/CUT1.PHD", track = 23, x = 36668, z = 63180, yaw = -23312 },
        STATISTICS,

        { film = "FMV/LIFT.RPL" },
        { level = "DATA/LEVEL4.PHD", title = "St. Francis' Folly", track = WIND, secrets = 4 },
        STATISTICS,
        { level = "DATA/LEVEL5.PHD", title = "Colosseum", track = WIND, secrets = 3 },
        STATISTICS,
        { level = "DATA/LEVEL6.PHD", title = "Palace Midas", track = WIND, secrets = 3 },
        STATISTICS,
        { level = "DATA/LEVEL7A.PHD", title = "The Cistern", track = WATER, secrets = 3 },
        STATISTICS,
        { level = "DATA/LEVEL7B.PHD", title = "Tomb of Tihocan", track = WATER, secrets = 2 },
        { cutscene = "DATA/CUT2.PHD", track = 25, x = 51962, z = 53760, yaw = 16380, holsters = true },
        STATISTICS,

        { film = "FMV/VISION.RPL" },
        { level = "DATA/LEVEL8A.PHD", title = "City of Khamoon", track = WIND, secrets = 3 },
        STATISTICS,
        { level = "DATA/LEVEL8B.PHD", title = "Obelisk of Khamoon", track = WIND, secrets = 3 },
        STATISTICS,
        { level = "DATA/LEVEL8C.PHD", title = "Sanctuary of the Scion", track = WIND, secrets = 1 },
        STATISTICS,

        { film = "FMV/CANYON.RPL" },
        { level = "DATA/LEVEL10A.PHD", title = "Natla's Mines", track = WATER, secrets = 3, takes_guns = true,
          takes_scions = true },
        { cutscene = "DATA/CUT3.PHD", track = 24, yaw = 16384, flipped = true },
        STATISTICS,
        { film = "FMV/PYRAMID.RPL" },
        -- In case she has left them in the mines.
        { level = "DATA/LEVEL10B.PHD", title = "Atlantis", track = HEARTBEAT, secrets = 3, gives = { PISTOLS } },
        { film = "FMV/PRISON.RPL" },
        { cutscene = "DATA/CUT4.PHD", track = 22, yaw = 16384, holsters = true },
        STATISTICS,
        { level = "DATA/LEVEL10C.PHD", title = "The Great Pyramid", track = HEARTBEAT, secrets = 3 },
        STATISTICS,
        { film = "FMV/END.RPL" },
    },
}
