# A small test vehicle with two engines and sixteen RCS nozzles.
tern_craft: 1
name: Hopper
parts:
  - part: pod
    above:
      - {part: parachute, stage: 2}
  - part: tank-1.5m-long
    side:
      - {part: rcs-pair, symmetry: 4, height: 1.35, angle: 45}
      - {part: rcs-pair, symmetry: 4, height: -1.35, angle: 45}
      - {part: engine-side, symmetry: 2, height: -0.8, stage: 1}
