tern_scene: 1
entities:
  - SpacePart:
      title: 5 m tank, short
      dry_mass: 2500
      height: 3
      radius: 2.5
      drag_area: 5.9
      toughness: 8
    SpaceTank: {capacity: 50000}
    TernModel: {asset: part-models/tank-5m-short}
    TernCollider: {shape: cylinder, radius: 2.5, length: 3}
