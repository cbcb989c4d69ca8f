tern_scene: 1
entities:
  - SpacePart:
      title: RCS pair
      dry_mass: 10
      height: 0.26
      radius: 0.3
      mounting: side
      toughness: 8
    TernModel: {asset: part-models/rcs-pair}
    TernCollider: {shape: box, size: [0.28, 0.26, 0.3], offset: [0.15, 0, 0]}
    children:
      - TernTransform: {position: [0.18, 0, -0.34], rotation: {degrees: [90, 0, 0]}}
        SpaceThruster: {thrust: 3000, isp: 280, radius: 0.09}
        SpaceRcs:
      - TernTransform: {position: [0.18, 0, 0.34], rotation: {degrees: [-90, 0, 0]}}
        SpaceThruster: {thrust: 3000, isp: 280, radius: 0.09}
        SpaceRcs:
