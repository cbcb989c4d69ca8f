tern_scene: 1
entities:
  - SpacePart:
      title: 3 m tank, medium
      dry_mass: 900
      height: 3.2
      radius: 1.5
      drag_area: 2.1
      toughness: 8
    SpaceTank: {capacity: 15000}
    TernModel: {asset: part-models/tank-3m-medium}
    TernCollider: {shape: cylinder, radius: 1.5, length: 3.2}
