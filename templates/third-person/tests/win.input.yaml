# Plays the level to its end, at 60 ticks a second. To watch: tern dev --input tests/win.input.yaml
- {tick: 1, hold: move_forward}           # Up the ramp and between the mines.
- {tick: 490, release: move_forward}      # On the ferry, which is here at 8 s and over there at 12 s.
- {tick: 708, hold: move_forward}
- {tick: 828, release: move_forward}      # Past the checkpoint.
- {tick: 1032, hold: move_forward}
- {tick: 1092, release: move_forward}     # On the lift, which is down at 18 s and up at 21 s.
- {tick: 1248, hold: [move_forward, run]}
- {tick: 1312, tap: jump}
