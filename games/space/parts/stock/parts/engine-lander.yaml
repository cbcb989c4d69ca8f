tern_scene: 1
entities:
  - SpacePart:
      title: Lander engine
      dry_mass: 200
      height: 1.2
      radius: 0.75
      toughness: 8
    TernModel: {asset: part-models/engine-lander}
    TernCollider: {shape: cylinder, radius: 0.55, length: 1.2}
    children:
      - TernTransform: {position: [0, -0.6, 0]}
        SpaceThruster: {thrust: 45000, isp: 320, radius: 0.55}
        SpaceEngine: {gimbal: 0.087}
