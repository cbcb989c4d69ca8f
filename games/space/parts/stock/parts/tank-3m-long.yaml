tern_scene: 1
entities:
  - SpacePart:
      title: 3 m tank, long
      dry_mass: 2000
      height: 7.5
      radius: 1.5
      drag_area: 2.1
      toughness: 8
    SpaceTank: {capacity: 40000}
    TernModel: {asset: part-models/tank-3m-long}
    TernCollider: {shape: cylinder, radius: 1.5, length: 7.5}
