tern_scene: 1
entities:
  - SpacePart:
      title: 1.5 m nose cone
      dry_mass: 40
      height: 1.6
      radius: 0.75
      drag_area: 0.3
      toughness: 8
    TernModel: {asset: part-models/nose-1.5m}
    TernCollider:
      shape: hull
      points: [
        [0, 0.8, 0], [0.75, -0.8, 0], [0.65, -0.8, 0.375], [0.375, -0.8, 0.65],
        [0, -0.8, 0.75], [-0.375, -0.8, 0.65], [-0.65, -0.8, 0.375], [-0.75, -0.8, 0],
        [-0.65, -0.8, -0.375], [-0.375, -0.8, -0.65], [0, -0.8, -0.75], [0.375, -0.8, -0.65],
        [0.65, -0.8, -0.375]]
