# Carries Moonshot from the pad to orbit.
tern_craft: 1
name: Selene
parts:
  - part: lander-cabin
    side:
      - {part: rcs-block, symmetry: 4, height: -0.4}
  - part: tank-lander
    side:
      - {part: rcs-block, symmetry: 4, height: -0.3}
      - {part: leg, symmetry: 4, height: -0.2, angle: 45}
  - {part: engine-lander, stage: 5}
  - {part: decoupler-3m, stage: 5}
  - tank-3m-short
  - tank-3m-medium
  - {part: engine-transfer, stage: 4}
  - {part: decoupler-3m, stage: 4}
  - adapter-5m
  - tank-5m-short
  - tank-5m-medium
  - {part: engine-heavy-upper, stage: 3}
  - {part: decoupler-5m, stage: 3}
  - tank-5m-medium
  - part: tank-5m-long
    side:
      - part: decoupler-side
        symmetry: 4
        height: 0.2
        angle: 45
        stage: 2
        side:
          - part: tank-3m-long
            above: [nose-3m]
            below: [tank-3m-medium, {part: engine-booster, stage: 1}]
      - {part: fin, symmetry: 4, height: -4.9}
  - {part: engine-heavy, stage: 1}
