tern_scene: 1
entities:
  - SpacePart:
      title: Booster engine
      dry_mass: 1700
      height: 3
      radius: 1.5
      toughness: 8
    TernModel: {asset: part-models/engine-booster}
    TernCollider:
      shape: hull
      points: [
        [1.5, 1.5, 0], [1.061, 1.5, 1.061], [0, 1.5, 1.5], [-1.061, 1.5, 1.061],
        [-1.5, 1.5, 0], [-1.061, 1.5, -1.061], [0, 1.5, -1.5], [1.061, 1.5, -1.061],
        [1, -1.5, 0], [0.866, -1.5, 0.5], [0.5, -1.5, 0.866], [0, -1.5, 1],
        [-0.5, -1.5, 0.866], [-0.866, -1.5, 0.5], [-1, -1.5, 0], [-0.866, -1.5, -0.5],
        [-0.5, -1.5, -0.866], [0, -1.5, -1], [0.5, -1.5, -0.866], [0.866, -1.5, -0.5]]
    children:
      - TernTransform: {position: [0, -1.5, 0]}
        SpaceThruster: {thrust: 1400000, isp: 290, radius: 0.95}
        SpaceEngine: {gimbal: 0.087}
