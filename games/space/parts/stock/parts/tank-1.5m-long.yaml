tern_scene: 1
entities:
  - SpacePart:
      title: 1.5 m tank, long
      dry_mass: 200
      height: 3.2
      radius: 0.75
      drag_area: 0.53
      toughness: 8
    SpaceTank: {capacity: 4000}
    TernModel: {asset: part-models/tank-1.5m-long}
    TernCollider: {shape: cylinder, radius: 0.75, length: 3.2}
