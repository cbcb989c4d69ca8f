# The lander on a stage that takes it from Earth orbit to the Moon's.
tern_craft: 1
name: Moonshot
parts:
  - part: lander-cabin
    side:
      - {part: rcs-block, symmetry: 4, height: -0.4}
  - part: tank-lander
    side:
      - {part: rcs-block, symmetry: 4, height: -0.3}
      - {part: leg, symmetry: 4, height: -0.2, angle: 45}
  - {part: engine-lander, stage: 2}
  - {part: decoupler-3m, stage: 2}
  - tank-3m-short
  - tank-3m-medium
  - {part: engine-transfer, stage: 1}
