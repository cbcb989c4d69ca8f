- {version: 1}
- {tick: 2, hold: act}
- {tick: 4, release: act}
- {tick: 5, tap: [other, act]}
- tick: 6
  hold: {act: -0.5}
- {tick: 7, move: {act: 2.25}}
- {tick: 7, player: 1, hold: {act: 0.25}}
- {tick: 8, quit: true}
