-- A script declares its data and its systems. Run it with `tern play orbits.lua`, then edit it while it runs.
tern.component("Orbit", { radius = 2.0, angle = 0.0, speed = 1.0 }, { brings = { "Transform" } })
tern.event("Lap", { moon = tern.field "Entity" })
local tally = tern.resource("Tally", { laps = 0 })

tern.input.bind("reverse", "Space")

function tern.load()
    tern.spawn { Camera = { look_at = { 0, 0, 0 }, background = "#0a0e20" }, Transform = { position = { 0, 3, 7 } } }
    tern.spawn { Sun = { direction = { -1, -2, -1 } } }
    tern.spawn { Model = { asset = "sphere", tint = "#ffb030" }, Transform = { scale = 2 } }
    for i = 1, 3 do
        tern.spawn {
            Model = { asset = "cube", tint = { math.random(60, 255), math.random(60, 255), 255 } },
            Transform = { scale = 0.5 },
            Orbit = { radius = 1 + i, speed = 2 * math.pi / i },
        }
    end
end

-- With parameters, a system runs for each entity that fits, beside any C system that touches other data.
tern.system("circle", { tern.entity, tern.write "Transform", tern.write "Orbit", tern.sends "Lap" },
    function(moon, at, orbit)
        orbit.angle = orbit.angle + orbit.speed * tern.time.dt
        if math.abs(orbit.angle) >= 2 * math.pi then
            orbit.angle = math.fmod(orbit.angle, 2 * math.pi)
            tern.send("Lap", { moon = moon })
        end
        at.position = tern.vec3(math.cos(orbit.angle), 0, math.sin(orbit.angle)) * orbit.radius
        at:look_at { 0, 0, 0 }
    end)

tern.on("Lap", function(lap)
    tally.laps = tally.laps + 1
    print(("lap %d, at %g m"):format(tally.laps, lap.moon.Orbit.radius))
end)

function tern.update()
    if tern.input.pressed "reverse" then
        for _, orbit in tern.each "Orbit" do
            orbit.speed = -orbit.speed
        end
    end
end
