tern_scene: 1
entities:
  - SpacePart:
      title: Upper-stage engine
      dry_mass: 600
      height: 2.4
      radius: 1.5
      toughness: 8
    TernModel: {asset: part-models/engine-upper}
    TernCollider: {shape: cylinder, radius: 0.85, length: 2.4}
    children:
      - TernTransform: {position: [0, -1.2, 0]}
        SpaceThruster: {thrust: 200000, isp: 340, radius: 0.85}
        SpaceEngine: {gimbal: 0.087}
