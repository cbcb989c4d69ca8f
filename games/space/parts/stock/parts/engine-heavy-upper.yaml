tern_scene: 1
entities:
  - SpacePart:
      title: Heavy upper-stage engine
      dry_mass: 2500
      height: 4
      radius: 2.5
      toughness: 8
    TernModel: {asset: part-models/engine-heavy-upper}
    TernCollider: {shape: cylinder, radius: 1.7, length: 4}
    children:
      - TernTransform: {position: [0, -2, 0]}
        SpaceThruster: {thrust: 1500000, isp: 440, radius: 1.7}
        SpaceEngine: {gimbal: 0.087}
