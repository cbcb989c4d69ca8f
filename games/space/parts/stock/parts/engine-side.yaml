tern_scene: 1
entities:
  - SpacePart:
      title: Side engine
      dry_mass: 150
      height: 1.4
      radius: 0.6
      mounting: side
      toughness: 8
    TernModel: {asset: part-models/engine-side}
    TernCollider: {shape: cylinder, radius: 0.28, length: 1.4, offset: [0.34, 0, 0]}
    children:
      - TernTransform: {position: [0.34, -0.7, 0]}
        SpaceThruster: {thrust: 50000, isp: 300, radius: 0.28}
        SpaceEngine: {gimbal: 0.087}
