# The same rocket with 5,000 kg on top, which is too much for orbit.
tern_craft: 1
name: Swift Heavy
parts:
  - part: capsule
    above:
      - {part: parachute, stage: 4}
  - {part: decoupler-3m, stage: 3}
  - ballast
  - tank-3m-medium
  - {part: engine-upper, stage: 2}
  - {part: decoupler-3m, stage: 2}
  - part: tank-3m-giant
    side:
      - {part: fin, symmetry: 4, height: -6.45, angle: 45}
  - {part: engine-booster, stage: 1}
