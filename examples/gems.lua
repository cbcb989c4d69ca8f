-- A whole game: title, play, sound, score, pause, settings and a save. Gather gems for a minute. Each one wakes a mine
-- and a quick run of them counts for more. Dash through mines to break them; otherwise they cost five seconds.
-- It is gems.c in Lua. Run it with `tern play gems.lua`.
local ARENA, ROUND_SECONDS, DASH_SECONDS, DASH_EVERY = 9, 60, 0.25, 1.2
local GOLD, ICE, RED = 0xffbe46, 0x9fd0ff, 0xff3050
local vec3, input, ui, tone = tern.vec3, tern.input, tern.ui, tern.sound.play_tone

local Phase = tern.enum { "title", "playing", "paused", "over" }
local game = tern.resource("Game", {
    phase = Phase, score = 0, best = 0, streak = 0, left = 0.0, since_gem = 0.0, since_dash = 0.0,
})
tern.event("Choice", { restart = false }) -- How the menus reach the simulation.
tern.component("Player", { velocity = vec3() })
tern.component("Mine", { velocity = vec3(), age = 0.0 })
tern.component("Gem")

tern.set_title "Gems in Lua"
input.bind("move_up", "W")
input.bind("move_up", "S", { scale = -1 })
input.bind("move_up", "Pad Left Y")
input.bind("move_right", "D")
input.bind("move_right", "A", { scale = -1 })
input.bind("move_right", "Pad Left X")
input.bind("dash", "Space")
input.bind("dash", "Pad South")
input.bind("pause", "Escape")
input.bind("pause", "Pad Start")
input.bind("restart", "R")

local options = tern.resource "Options"

local function on_circle(angle, radius, height)
    return vec3(radius * math.cos(angle), height, radius * math.sin(angle))
end

local function between(low, high)
    return math.lerp(low, high, math.random())
end

local function burst(at, color)
    local faded = tern.color(color)
    faded.a = 0
    tern.spawn {
        Transform = { position = at },
        Emitter = {
            burst = 50, lifetime = { 0.3, 0.7 }, spread = math.pi, speed = { 3, 9 }, drag = 4,
            size = { 0.15, 0.35 }, additive = true, brightness = 3, despawn = true,
            colors = { { at = 0, color = color }, { at = 1, color = faded } },
        },
    }
end

-- Moves something, and bounces it off the rim.
local function roll(t, mover, dt)
    local flat = t.position * { 1, 0, 1 }
    local out = flat:normalized()
    if flat:length() > ARENA - 0.6 and mover.velocity:dot(out) > 0 then
        mover.velocity = mover.velocity - 2 * mover.velocity:dot(out) * out
    end
    t:translate(mover.velocity * dt)
end

function tern.load()
    tern.spawn { Transform = { position = { 0, 17, 13 } }, Camera = { look_at = { 0, 0, 0.8 }, background = 0x0b1024 } }
    tern.spawn { Sun = { direction = { -1, -3, -1 } } }
    tern.spawn {
        Model = { asset = "cylinder", tint = 0x2b3868 },
        Transform = { position = { 0, -0.5, 0 }, scale = { 2 * ARENA + 1, 1, 2 * ARENA + 1 } },
    }
    for i = 0, 47 do
        tern.spawn {
            Model = { asset = "sphere", tint = 0x7fb2ff, unlit = true },
            Transform = { position = on_circle(i * math.pi / 24, ARENA, 0.1), scale = 0.3 },
        }
    end
    tern.spawn {
        Player = {}, Model = { asset = "sphere" }, Transform = { position = { 0, 0.5, 0 } },
        PointLight = { color = ICE, range = 5 },
    }
    for i = 0, 2 do
        tern.spawn {
            Gem = true, Model = { asset = "cube" }, Material = { color = GOLD, emissive = 0xc07000, roughness = 0.2 },
            Transform = { position = on_circle(i * 2.1, 6, 0.6), scale = 0.65 },
        }
    end
    if not options.headless then tern.save.resume "auto" end
end

local function restart()
    tern.set_resource("Game", { phase = "playing", best = game.best, left = ROUND_SECONDS, since_dash = DASH_EVERY })
    tern.despawn_all "Mine"
end

local function stop(phase)
    game.phase = phase
    if phase == "over" then
        game.best = math.max(game.best, game.score)
        tone { frequency = 523, slide = -1, seconds = 0.8 }
    end
    if not options.headless then tern.save.write "auto" end
end

local function steer(t, player, dt)
    local stick = input.direction("move_right", "move_up")
    local wish = vec3(9 * stick.x, 0, -9 * stick.y)
    if input.pressed "dash" and game.since_dash >= DASH_EVERY and stick:length() > 0 then
        game.since_dash = 0
        player.velocity = wish:normalized() * 22
        tone { frequency = 220, slide = 2, seconds = 0.15 }
    elseif game.since_dash > DASH_SECONDS then
        player.velocity = player.velocity:lerp(wish, 7 * dt)
    end
    roll(t, player, dt)
end

local function gather(gem, t, player, dt)
    t:rotate({ 0.6, 0.8, 0 }, 2 * dt)
    if t.position:distance(player) >= 1.1 then return end
    game.streak = math.min(game.streak + 1, 8)
    game.score = game.score + 10 * game.streak
    game.since_gem = 0
    tone { frequency = 440 + 80 * game.streak, slide = 0.5, seconds = 0.12 }
    burst(t.position, GOLD)
    tern.spawn {
        Mine = { velocity = on_circle(between(0, 2 * math.pi), 3.5, 0) },
        Model = { asset = "sphere", tint = RED }, Transform = { position = t.position, scale = 0.1 },
    }
    t.position = on_circle(math.atan(t.position.z, t.position.x) + between(1.5, 4.8), between(3, ARENA - 1.2), 0.6)
    gem:teleport()
end

-- A mine grows for a second, and is harmless until then.
local function prowl(id, t, mine, player, dt)
    mine.age = math.min(mine.age + dt, 1)
    t.scale = 0.9 * mine.age
    roll(t, mine, dt * mine.age)
    local dashing = game.since_dash <= DASH_SECONDS + 0.1
    if mine.age < 1 or t.position:distance(player) >= (dashing and 1.4 or 0.85) then return end
    burst(t.position, dashing and ICE or RED)
    id:despawn()
    tone { frequency = dashing and 700 or 120, slide = -1, seconds = 0.25, wave = "square" }
    tern.send("Shake", { angle = dashing and 0.004 or 0.02, seconds = 0.35 })
    if dashing then
        game.score = game.score + 25
    else
        game.left, game.streak = game.left - 5, 0
    end
end

function tern.update(dt)
    if input.pressed "restart" then restart() end
    if game.phase ~= "playing" then return end
    game.left, game.since_gem, game.since_dash = game.left - dt, game.since_gem + dt, game.since_dash + dt
    if game.since_gem >= 2 then game.streak = 0 end
    if game.left <= 0 then return stop "over" end
    if input.pressed "pause" then return stop "paused" end

    local _, at, player = tern.first("Transform", "Player")
    steer(at, player, dt)
    for gem, t in tern.each("Transform", "Gem") do gather(gem, t, at.position, dt) end
    for id, t, mine in tern.each("Transform", "Mine") do prowl(id, t, mine, at.position, dt) end
end

-- After tern.update, so that the key which resumes does not also pause.
tern.on("Choice", { after = "update" }, function(choice)
    if choice.restart then restart() else game.phase = "playing" end
end)

local function show_score(theme)
    ui.panel { place = "top_start", passive = true, bare = true }
    ui.label(game.score, { text_size = 48 })
    ui.label(game.streak > 1 and "Streak ×" .. game.streak or "", { color = theme.accent })
    ui.finish()
    ui.panel { place = "top_end", passive = true, bare = true }
    ui.label(math.ceil(game.left) .. " s",
        { text_size = 48, align = "end", color = game.left < 10 and 0xff5070 or theme.text })
    ui.label(game.since_dash >= DASH_EVERY and "Dash ready" or "", { color = theme.accent, align = "end" })
    ui.finish()
end

local function show_menu(theme)
    local phase = game.phase
    ui.panel { title = ({ title = "Gems", paused = "Paused", over = "Time's up" })[phase], dim = true }
    ui.label(phase == "title" and "Gather gems with W, A, S and D.\nSpace dashes through mines."
        or ("Score %d  ·  Best %d"):format(game.score, game.best), { align = "center", color = theme.quiet_text })
    ui.space()
    if phase == "paused" and (ui.button "Resume" or ui.back()) then tern.send "Choice" end
    if ui.button(phase == "title" and "Play" or "Play again") then tern.send("Choice", { restart = true }) end
    ui.settings()
    if ui.button(phase == "paused" and "Save and quit" or "Quit") then
        tern.quit() -- It was saved when play stopped.
    end
    ui.finish()
end

function tern.draw()
    local theme = tern.resource("Ui").theme
    if game.phase == "playing" then show_score(theme) else show_menu(theme) end
end
