tern_scene: 1
entities:
  - SpacePart:
      title: 5 m tank, long
      dry_mass: 10000
      height: 12
      radius: 2.5
      drag_area: 5.9
      toughness: 8
    SpaceTank: {capacity: 200000}
    TernModel: {asset: part-models/tank-5m-long}
    TernCollider: {shape: cylinder, radius: 2.5, length: 12}
