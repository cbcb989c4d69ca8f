tern_scene: 1
entities:
  - SpacePart:
      title: 5 m tank, medium
      dry_mass: 5000
      height: 6
      radius: 2.5
      drag_area: 5.9
      toughness: 8
    SpaceTank: {capacity: 100000}
    TernModel: {asset: part-models/tank-5m-medium}
    TernCollider: {shape: cylinder, radius: 2.5, length: 6}
