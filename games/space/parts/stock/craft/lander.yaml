# Down to the Moon from a low orbit, and back up.
tern_craft: 1
name: Lander
parts:
  - part: lander-cabin
    side:
      - {part: rcs-block, symmetry: 4, height: -0.4}
  - part: tank-lander
    side:
      - {part: rcs-block, symmetry: 4, height: -0.3}
      - {part: leg, symmetry: 4, height: -0.2, angle: 45}
  - {part: engine-lander, stage: 1}
