tern_scene: 1
entities:
  - SpacePart:
      title: Landing leg
      dry_mass: 60
      height: 3
      radius: 2.3
      mounting: side
      toughness: 12
    TernModel: {asset: part-models/leg}
    TernCollider:
      shape: hull
      friction: 2
      points: [
        [0.05, 0.3, 0.15], [0.05, 0.3, -0.15], [0.05, -0.35, 0.15], [0.05, -0.35, -0.15],
        [2.3, -2.7, 0], [2.183, -2.7, 0.283], [1.9, -2.7, 0.4], [1.617, -2.7, 0.283],
        [1.5, -2.7, 0], [1.617, -2.7, -0.283], [1.9, -2.7, -0.4], [2.183, -2.7, -0.283]]
