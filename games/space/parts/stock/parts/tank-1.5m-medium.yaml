tern_scene: 1
entities:
  - SpacePart:
      title: 1.5 m tank, medium
      dry_mass: 100
      height: 1.6
      radius: 0.75
      drag_area: 0.53
      toughness: 8
    SpaceTank: {capacity: 2000}
    TernModel: {asset: part-models/tank-1.5m-medium}
    TernCollider: {shape: cylinder, radius: 0.75, length: 1.6}
