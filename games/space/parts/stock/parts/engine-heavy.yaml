tern_scene: 1
entities:
  - SpacePart:
      title: Heavy engine cluster
      dry_mass: 6000
      height: 4
      radius: 2.5
      toughness: 8
    TernModel: {asset: part-models/engine-heavy}
    TernCollider: {shape: cylinder, radius: 2.5, length: 4}
    children:
      - TernTransform: {position: [1.1, -2, 1.1]}
        SpaceThruster: {thrust: 1100000, isp: 310, radius: 0.95}
        SpaceEngine: {gimbal: 0.087}
      - TernTransform: {position: [1.1, -2, -1.1]}
        SpaceThruster: {thrust: 1100000, isp: 310, radius: 0.95}
        SpaceEngine: {gimbal: 0.087}
      - TernTransform: {position: [-1.1, -2, 1.1]}
        SpaceThruster: {thrust: 1100000, isp: 310, radius: 0.95}
        SpaceEngine: {gimbal: 0.087}
      - TernTransform: {position: [-1.1, -2, -1.1]}
        SpaceThruster: {thrust: 1100000, isp: 310, radius: 0.95}
        SpaceEngine: {gimbal: 0.087}
