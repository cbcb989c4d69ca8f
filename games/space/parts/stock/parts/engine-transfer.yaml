tern_scene: 1
entities:
  - SpacePart:
      title: Transfer engine
      dry_mass: 700
      height: 3
      radius: 1.5
      toughness: 8
    TernModel: {asset: part-models/engine-transfer}
    TernCollider: {shape: cylinder, radius: 1.1, length: 3}
    children:
      - TernTransform: {position: [0, -1.5, 0]}
        SpaceThruster: {thrust: 250000, isp: 440, radius: 1.1}
        SpaceEngine: {gimbal: 0.087}
