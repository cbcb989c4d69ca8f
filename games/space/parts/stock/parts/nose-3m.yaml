tern_scene: 1
entities:
  - SpacePart:
      title: 3 m nose cone
      dry_mass: 200
      height: 3.6
      radius: 1.5
      drag_area: 1.2
      toughness: 8
    TernModel: {asset: part-models/nose-3m}
    TernCollider:
      shape: hull
      points: [
        [0, 1.8, 0], [1.5, -1.8, 0], [1.299, -1.8, 0.75], [0.75, -1.8, 1.299],
        [0, -1.8, 1.5], [-0.75, -1.8, 1.299], [-1.299, -1.8, 0.75], [-1.5, -1.8, 0],
        [-1.299, -1.8, -0.75], [-0.75, -1.8, -1.299], [0, -1.8, -1.5], [0.75, -1.8, -1.299],
        [1.299, -1.8, -0.75]]
