tern_craft: 1
name: Trident
parts:
  - part: pod
    above:
      - {part: parachute, stage: 4}
  - {part: decoupler-1.5m, stage: 3}
  - part: tank-1.5m-long
    side:
      - part: decoupler-side
        symmetry: 2
        height: -0.5
        angle: 90
        stage: 2
        side:
          - part: tank-1.5m-medium
            above: [nose-1.5m]
            below: [{part: engine-lander, stage: 1}]
            side:
              - {part: fin, symmetry: 3}
  - {part: engine-lander, stage: 1}
